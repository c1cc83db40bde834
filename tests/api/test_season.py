"""A cycle of a campaign, played over the API and nothing else."""

import pytest

from tests.api.caller import Caller, rows_of
from tests.club import LINE_UP
from tests.factories import UserFactory


def found(player, home, name):
    """A gang of 300 credits, with three Gang Tactics and the Tunnels."""
    sequence = player.post(home + "crews/", {"name": name, "faction": "House Escher"})
    recruits = [
        {"deal": "recruit", "values": {"name": n, "profile": p}} for n, p in LINE_UP.items()
    ]
    sequence = player.answer(sequence, {"add": recruits})
    assert sequence["prompt"]["purse"] == [{"name": "credits", "amount": 700}]
    sequence = player.answer(sequence, {"done": True})
    while sequence["prompt"]["key"].startswith("starting-skill"):
        sequence = player.answer(sequence, "Catfall")
    scores = iter([11, 13, 15, 35])
    while prompt := sequence["prompt"]:
        sequence = player.roll(sequence, *(next(scores) for _ in prompt["rolls"]))
    return player.finish(sequence)["crew"]


def card(player, crew, name):
    return next(card for card in player.get(f"crews/{crew}/")["cards"] if card["name"] == name)


def stat(card, key):
    return next(cell for cell in card["stats"] if cell["key"] == key)


@pytest.mark.django_db
def test_a_cycle_from_founding_to_the_standings(django_capture_on_commit_callbacks):
    arbitrator, ana, bo = (Caller(UserFactory()) for _ in range(3))
    campaign = arbitrator.post("campaigns/", {"name": "Dome Wars", "game": "necromunda"})
    home = f"campaigns/{campaign['id']}/"
    [invite] = arbitrator.results(home + "invites/")
    for player in (ana, bo):
        assert player.post(f"invites/{invite['code']}/accept/")["role"] == "player"
    assert [todo["text"] for todo in ana.results("todo/")] == ["Found your gang"]
    vipers, harpies = found(ana, home, "Vipers"), found(bo, home, "Harpies")
    ruins = arbitrator.post(home + "holdings/", {"name": "Old Ruins"})

    report = {"crews": [vipers, harpies], "winners": [vipers], "stake": ruins["id"]}
    battle = f"battles/{ana.post(home + 'battles/', report)['id']}/"

    # The Kid earns 1 XP for taking part and 2 for a takedown. A victory pays 2D3 x 10.
    sequence = ana.post(battle + "confirm/", {"crew": vipers})
    sequence = ana.answer(sequence, {rows_of(sequence)["Kid"]: {"takedowns": 1}})
    ana.finish(ana.roll(sequence, 5))

    # 51 is an Eye Injury. A defeat pays D3 x 10.
    sequence = bo.post(battle + "confirm/", {"crew": harpies})
    sequence = bo.answer(sequence, {rows_of(sequence)["Sister"]: {"ended": "out"}})
    bo.finish(bo.roll(bo.roll(sequence, 51), 2))
    assert "In Recovery" in card(bo, harpies, "Sister")["badges"]
    assert stat(card(bo, harpies, "Sister"), "BS")["change"] == "worse"

    before = arbitrator.get(home + "standings/")["rows"]
    assert [(row["played"], row["wealth"], row["pending"]) for row in before] == [
        (0, 1000, True)
    ] * 2
    review = arbitrator.get(battle)
    assert review["status"] == "submitted"
    assert [roll["faces"] for roll in review["review"]["sides"][1]["record"]["rolls"]] == [
        [5, 1],
        [2],
    ]
    arbitrator.post(battle + "approve/", {"revision": review["revision"]})

    turns = {t["crew"]["id"]: t["id"] for t in arbitrator.post(home + "cycles/1/end/")["turns"]}
    turn = f"turns/{turns[vipers]}/"
    sequence = ana.post(turn + "play/")
    plan = {
        "Queen": "Work Territory",
        "Matriarch": "No action",
        "Sister": "No action",
        "Kid": "Train",
    }
    rows = rows_of(sequence)
    sequence = ana.answer(sequence, {rows[name]: {"action": act} for name, act in plan.items()})
    with django_capture_on_commit_callbacks(execute=True):
        ana.finish(sequence)
        ana.post(turn + "play/", expect=409)

    # Settlement 15, Tunnels 20, Old Ruins 20, and 10 for each of 2 Reputation.
    assert ana.get(turn + "statement/")["sums"] == [{"name": "credits", "amount": 75}]

    # On a 9 the Kid may improve BS, which is worth 15 credits; S needs a 10.
    sequence = ana.roll(ana.post(turn + "play/"), 9)
    ana.answer(sequence, "S", expect=400)
    sequence = ana.answer(sequence, "BS")
    ana.finish(ana.answer(sequence, {"done": True}))
    assert stat(card(ana, vipers, "Kid"), "BS")["change"] == "better"

    [late] = arbitrator.get(home + "cycles/1/defaults/")["turns"]
    assert late["crew"]["name"] == "Harpies"
    with django_capture_on_commit_callbacks(execute=True):
        arbitrator.post(home + "cycles/1/defaults/")
    assert [cycle["status"] for cycle in bo.results(home + "cycles/")] == ["closed", "open"]

    standings = bo.get(home + "standings/")
    columns = ("name", "won", "lost", "territories", "rating", "wealth", "reputation", "pending")
    assert [tuple(row[key] for key in columns) for row in standings["rows"]] == [
        ("Vipers", 1, 0, 3, 315, 315 + 700 + 50 + 15 + 75, 2, False),
        ("Harpies", 0, 1, 2, 300, 300 + 700 + 20 + 45, 1, False),
    ]
    assert {award["name"]: award["leaders"] for award in standings["awards"]}["Dominator"] == [
        vipers
    ]
    feed = [story["text"] for story in bo.results(home + "feed/")]
    assert any(line.startswith("Vipers beat Harpies and took the Old Ruins at ") for line in feed)
