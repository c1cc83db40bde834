import json
from uuid import uuid4

import pytest

from campaigns.models import Campaign, HouseRules
from campaigns.transfer.exports import limits, reading, upgrades
from campaigns.transfer.exports.packing import packed
from campaigns.transfer.exports.restoring import import_campaign
from campaigns.transfer.exports.writing import export_campaign
from rules.engine.refusal import Refusal
from tests.campaigns.transfer.exports.seasons import unpacked
from tests.factories import UserFactory

ELSEWHERE = str(uuid4())
ORDER = ("sequences", 0, "answers", "founding", "orders", 0)
NESTED = json.loads("[" * 30 + "]" * 30)
FAULTS = [
    (("format",), "roster", "not a campaign that Aftermath exported"),
    (("version",), 3, "version 3 of the format"),
    (("version",), "1", "which version"),
    (("campaign", "game"), "chess", "no game called “chess”"),
    (("campaign", "name"), "x" * 81, "In campaign, name: .* at most 80"),
    (("campaign", "name"), "a\0b", "character that cannot be stored"),
    (("campaign", "time_zone"), "Mars/Olympus", "Name a time zone"),
    (("campaign", "columns"), ["luck"], "The standings .* “luck”"),
    (("campaign", "is_public"), True, "no such key"),
    (("house_rules", 0, "overlay"), {"numbers": {"budget": -1}}, "In house_rules, no. 1, budget"),
    (("crews", 0, "counters", "credits"), 9999, "does not add up: credits is 9999"),
    (("crews", 0, "counters", "credits"), 10**10, "not within"),
    (("crews", 0, "created_at"), "0001-01-01T00:00:00Z", "In crews, no. 1, created_at"),
    (("fighters", 0, "crew"), ELSEWHERE, "not among the file’s crews"),
    (("fighters", 0, "details"), {"a": NESTED}, "nested more than 20"),
    (("fighters", 0, "marks"), {}, "In fighters, no. 1, marks"),
    (("fighters", 0, "details"), {}, "details of .* at “primary”"),
    (("crews", 0, "marks", 0, "kind"), "due", "details of .* at “xp”"),
    (("crews", 0, "marks", 0, "kind"), "curse", "a kind of mark that this game does not have"),
    (("sequences", 0, "rolls", 0, "faces"), [9, 9], "not a roll that can be made"),
    (("rulebooks", 0, "data", "numbers", "budget"), 5, "rulebooks, no. 1: it has been changed"),
    (("house_rules", 0, "rulebook"), 2, "2 is not among the file’s rulebooks"),
    (("frozen_crews", 0, "entries"), 99, "frozen after 99 entries"),
    (("sequences", 0, "transcript"), [{"step": "", "kind": "roll"}], "no dice called"),
    (("ledger",), "not base 64", "In ledger: this is damaged"),
    (("ledger",), packed([b"{}\n"])[:-8], "In ledger: this is damaged"),
    (("ledger",), packed([b"{}\n"]), "In ledger, no. 1, id: This is missing"),
    (("ledger",), packed([b"[\n"]), "In ledger, no. 1: .* not JSON"),
    (("ledger",), packed([b'"\\u0000"\n']), "character that cannot be stored"),
    (("ledger",), packed([b" " * 5_000_000]), "packed row .* at most 4 MB"),
    (("ledger",), packed([b"\n" * 500_001]), "at most 500,000 packed rows"),
    (("cycles", 0, "phase"), "siege", "no phase called “siege”"),
    (("ledger", 0, "undoes"), ["9-0"], "not earlier in its own ledger"),
    (("ledger", 0, "groupings"), [{"label": "x", "places": [999]}], "does not have"),
    (("battles", 0, "status"), "won", "not one of the choices"),
    (("sides", 1, "id"), 5, "count up from 1"),
    (("sides",), [], "from 2 to 8 sides"),
    (("cycles",), [], "played in cycles"),
    (("sequences", 0, "sent"), {ELSEWHERE: []}, "not among the file’s crews"),
    ((*ORDER, "id"), ELSEWHERE.upper(), "not a well-formed id"),
]


def changed(raw, path, value):
    holder = document = json.loads(raw)
    if path[0] == "sequences":
        document["sequences"].sort(key=lambda each: each["kind"] != "founding")
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return json.dumps(document).encode()


def test_each_fault_is_refused_with_its_cause_and_stores_nothing(club):
    club.fight(*club.gangs)
    raw, user = unpacked(export_campaign(club.campaign)), UserFactory()

    for path, value, cause in FAULTS:
        with pytest.raises(Refusal, match=cause):
            import_campaign(user, changed(raw, path, value))
    with pytest.raises(Refusal, match="only one of"):
        import_campaign(user, raw.replace(b"Harpies", b"Vipers"))

    assert (Campaign.objects.count(), HouseRules.objects.count()) == (1, 1)


def test_details_that_the_rules_cannot_read_are_refused_though_the_ledger_agrees(club):
    file = json.loads(unpacked(export_campaign(club.campaign)))
    renamed = json.loads(json.dumps(file).replace('"M":', '"Move":'))
    raw = json.dumps(renamed | {"rulebooks": file["rulebooks"]}).encode()

    with pytest.raises(Refusal, match="does not have this game’s stats"):
        import_campaign(UserFactory(), raw)


def test_an_id_spelt_another_way_cannot_name_a_row_of_the_original(club):
    queen = club.model(club.gangs[0], "Queen").id
    document = json.loads(unpacked(export_campaign(club.campaign)))
    document["ledger"] = json.loads(json.dumps(document["ledger"]).replace(queen, queen.upper()))

    with pytest.raises(Refusal, match="is not an id"):
        reading.read(json.dumps(document).encode())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not JSON, or is cut off"),
        (lambda: b'{"format": "aftermath-camp', "cut off: see line 1"),
        (lambda: b"PK\x03\x04\xff\xfe", "not JSON"),
        (lambda: b"[]", "not a campaign"),
        (lambda: b'{"a": NaN}', "not within"),
        (lambda: b"[" * 100_000, "nested more than"),
        (lambda: b" " * (limits.MOST_BYTES + 1), "at most .* MB"),
        (lambda: b"[]," * limits.MOST_VALUES, "at most .* values"),
        (lambda: b'{"crews": [' + b"0," * limits.MOST_ROWS + b"0]}", "at most 100,000 rows"),
    ],
)
def test_what_is_not_a_campaign_or_is_past_a_limit_is_refused(make, cause):
    with pytest.raises(Refusal, match=cause):
        reading.read(make())


def test_an_old_file_goes_through_each_upgrade_in_turn(monkeypatch):
    steps = {1: lambda old: old | {"b": old["a"]}, 2: lambda old: old | {"c": old["b"]}}
    monkeypatch.setattr(upgrades, "STEPS", steps)
    monkeypatch.setattr(upgrades, "VERSION", 3)
    old = {"format": "aftermath-campaign", "version": 1}

    assert upgrades.upgraded(old | {"a": 7}) == old | {"version": 3, "a": 7, "b": 7, "c": 7}
    with pytest.raises(Refusal, match="not laid out as version 1"):
        upgrades.upgraded(old)
