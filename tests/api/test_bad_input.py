import json
from uuid import uuid4

import pytest

from tests.api.caller import Caller, check_against_schema
from tests.api.routes import ROUTES
from tests.api.routes.play import SETTINGS
from tests.api.routes.world import staged, undone
from tests.club import Club
from tests.factories import UserFactory

WITH_A_BODY = [route for route in ROUTES if route.body]
NEVER_VALID = [10**30, "x" * 5000, [[1]]]
SOMETIMES_VALID = [None, True, -1, "", {"a": {}}]


@pytest.fixture
def newcomer(db):
    return Caller(UserFactory())


@pytest.mark.slow
def test_no_value_in_any_field_breaks_a_route(world):
    caller = Caller(world.users["arbitrator"])
    wrong = []

    for route, path, body in staged(world, WITH_A_BODY):
        for field in body:
            for value in NEVER_VALID + SOMETIMES_VALID:
                with undone():
                    status = caller.send(route.method, path, body | {field: value}).status_code
                if status != 400 and (value in NEVER_VALID or status != route.status):
                    wrong.append(f"{route} with {field}={value!r:.20}: {status}")

    assert wrong == []


def test_a_body_must_be_a_json_object(newcomer):
    deep, huge = b"[" * 100_000, b'{"name": "' + b"x" * 300_000 + b'"}'
    digits = b'{"cycle_days": ' + b"9" * 5000 + b"}"

    for raw in (b"{", b"[]", b"null", b'"a"', b"\xff", b'{"a": NaN}', deep, huge, digits):
        assert list(newcomer.post("campaigns/", raw, expect=400)) == ["non_field_errors"]


def test_a_form_is_not_json_and_neither_is_html_and_the_schema_says_so(newcomer):
    path = "/api/v1/campaigns/"
    form = newcomer.client.post(path, {"name": "Sump"})
    html = newcomer.client.get(path, headers={"Accept": "text/html"})

    assert (form.status_code, html.status_code) == (415, 406)
    check_against_schema("POST", path, form)
    check_against_schema("GET", path, html)


def test_a_body_of_3_mb_is_refused_in_json(newcomer):
    refused = newcomer.post("campaigns/", {"name": "x" * 3_000_000}, expect=400)

    assert refused == {"non_field_errors": ["A body can be at most 256 KB."]}


def test_each_bad_setting_gets_its_own_message(newcomer):
    bad = {
        "name": ["x" * 81, "  ", 7, "a\0b", "\ud800"],
        "game": ["chess"],
        "time_zone": ["Mars/Olympus", "Europe"],
        "cycle_days": [0, 91, 1.5],
        "grace_days": [0, 91],
        "is_pubic": [True],
    }
    for field, values in bad.items():
        for value in values:
            body = {"game": "necromunda", **SETTINGS, field: value}
            assert list(newcomer.post("campaigns/", body, expect=400)) == [field]
    assert newcomer.results("campaigns/") == []


def test_ids_from_another_campaign_are_refused(club, home, arbitrator):
    elsewhere = Club("Rats", "Bats")
    rats, ruins = elsewhere.gangs[0].pk, elsewhere.unclaimed().pk
    ours = [gang.pk for gang in club.gangs]
    report = {"crews": ours, "winners": []}
    founding = {"name": "Furies", "faction": "House Escher", "player": elsewhere.join().name}

    def refused(path, body):
        return list(arbitrator.post(path, body, expect=400))

    assert refused(home + "battles/", report | {"crews": [ours[0], rats]}) == ["crews.1"]
    assert refused(home + "battles/", report | {"winners": [rats]}) == ["winners.0"]
    assert refused(home + "battles/", report | {"stake": ruins}) == ["stake"]
    taken = elsewhere.report(*elsewhere.gangs).pk
    assert refused(home + "battles/", report | {"id": taken}) == ["id"]
    assert refused(home + "holdings/", {"id": ruins, "name": "Tunnels"}) == ["id"]
    assert refused(home + "crews/", founding) == ["player"]
    assignment = {"crew": rats, "reason": "A gift"}
    assert refused(f"holdings/{club.unclaimed().pk}/assign/", assignment) == ["crew"]
    assert refused(f"battles/{club.report(*club.gangs).pk}/confirm/", {"crew": rats}) == ["crew"]


@pytest.mark.slow
def test_no_route_takes_another_campaigns_crew_or_ground_for_its_own(world):
    elsewhere, caller = Club("Rats", "Bats"), Caller(world.users["arbitrator"])
    own = (world.vipers, world.harpies, world.ruins)
    swaps = dict(zip(own, (*elsewhere.gangs, elsewhere.unclaimed()), strict=True))
    statuses = {}

    for route, path, body in staged(world, WITH_A_BODY):
        sent = json.dumps(body, default=str)
        for ours, theirs in swaps.items():
            if str(ours.pk) in sent:
                with undone():
                    swapped = sent.replace(str(ours.pk), str(theirs.pk)).encode()
                    statuses[str(route), ours] = caller.send(
                        route.method, path, swapped
                    ).status_code

    assert len(statuses) > 10
    assert {case: status for case, status in statuses.items() if status != 400} == {}


def test_a_reason_is_required_and_short(club, arbitrator):
    path = f"battles/{club.report(*club.gangs).pk}/void/"

    for body in (None, {"reason": " "}, {"reason": "x" * 501}):
        assert list(arbitrator.post(path, body, expect=400)) == ["reason"]
    assert arbitrator.post(path, {"reason": "x" * 500})["status"] == "void"


def test_a_founding_is_checked(home, arbitrator):
    good = {"name": "Furies", "faction": "House Escher", "guest_name": "Sam"}

    for field, value in (("colour", 12), ("name", "VIPERS"), ("faction", "Orks")):
        assert list(arbitrator.post(home + "crews/", good | {field: value}, expect=400)) == [field]


def test_house_rules_are_checked(home, arbitrator):
    for change, field in (
        ({"numbers": {"budget": True}}, "numbers.budget"),
        ({"numbers": {"succumbing_counts": 1}}, "numbers.succumbing_counts"),
        ({"numbers": {"budget": -1}}, "budget"),
        ({"numbers": {"luck": 1}}, "luck"),
        ({"prices": [{"path": ["numbers", "budget"], "cost": 1}]}, "prices"),
    ):
        refused = arbitrator.call("PATCH", home + "house-rules/", {"version": 1, **change}, 400)
        assert list(refused) == [field]
    assert arbitrator.get(home + "house-rules/")["version"] == 1


def test_a_deadline_is_within_the_coming_year(home, arbitrator):
    for when in ("2020-01-01T00:00Z", "0001-01-01T00:00+12:00", "9999-12-31T23:59", "Friday"):
        refused = arbitrator.call("PUT", home + "cycles/1/deadline/", {"deadline": when}, 400)
        assert list(refused) == ["deadline"]


def test_bad_query_strings_are_named(club, home, player):
    crew, sequence = club.gangs[0], club.gangs[0].sequences.get()
    for path, field in (
        (home + "feed/?limit=0", "limit"),
        (home + "feed/?limit=201", "limit"),
        (home + f"feed/?offset={10**30}", "offset"),
        (f"crews/{crew.pk}/history/?fighter=Queen", "fighter"),
        (f"crews/{crew.pk}/history/?fighter={uuid4()}", "fighter"),
        (f"sequences/{sequence.pk}/?at=%00", "at"),
    ):
        assert list(player.get(path, expect=400)) == [field]


def test_whatever_does_not_exist_is_a_json_404(home, player):
    for path in (
        "nothing/",
        "campaigns/7/",
        f"crews/{uuid4()}/",
        f"turns/{10**30}/statement/",
        home + f"cycles/{10**30}/",
        "games/chess/",
        "games/necromunda/tables/weather/",
    ):
        response = player.send("GET", path)
        assert (response.status_code, list(response.json())) == (404, ["detail"])
