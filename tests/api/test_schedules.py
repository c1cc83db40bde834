import pytest

from tests.api.caller import Caller
from tests.blightmeer import Blightmeer

TOOL = "tools/special-scenarios/"
SIDES = ("law", "chaos", "underworld", "rounds")
KINDS = ("law_vs_chaos", "chaos_vs_underworld", "underworld_vs_law", "all_factions")


@pytest.mark.parametrize(
    ("given", "needed"),
    [
        ((2, 2, 2, 2), (2, 2, 2, 0)),
        ((1, 2, 2, 1), (0, 1, 0, 1)),
        ((4, 3, 3, 1), (2, 1, 2, 0)),
        ((3, 2, 2, 3), (3, 0, 3, 3)),
        ((5, 4, 4, 1), (2, 1, 2, 1)),
        ((0, 1, 1, 1), (0, 1, 0, 0)),
    ],
)
def test_the_calculator_needs_no_token_and_no_database(visitor, given, needed):
    counts = visitor.post(TOOL, dict(zip(SIDES, given, strict=True)), expect=200)

    assert counts == dict(zip(KINDS, needed, strict=True))


def test_the_calculator_says_what_is_wrong(visitor):
    for given, field in (
        ((4, 1, 1, 1), "non_field_errors"),
        ((1, 0, 0, 1), "non_field_errors"),
        ((0, 0, 0, 1), "non_field_errors"),
        ((2, -1, 2, 1), "chaos"),
        ((2, 2, 1.5, 1), "underworld"),
        ((2, 2, 2, 0), "rounds"),
        ((2, 2, 2, 4), "rounds"),
        ((2, 2, 2), "rounds"),
    ):
        assert list(visitor.post(TOOL, dict(zip(SIDES, given, strict=False)), expect=400)) == [
            field
        ]


def test_from_the_set_up_to_the_finales_winner(db):
    night = Blightmeer("Law", "Law")
    law, chaos = night.warbands
    arbitrator, player = Caller(night.arbitrator.user), Caller(chaos.owner)
    home = f"campaigns/{night.campaign.pk}/"

    assert player.get(home + "plan/")["lengths"]["Short"] == [3, 3]
    assert (
        player.call("PUT", f"crews/{chaos.pk}/faction/", {"faction": "Chaos"})["faction"] == "Chaos"
    )
    plan = arbitrator.call("PUT", home + "plan/length/", {"blocks": [1]})
    assert plan["rounds"] == ["ordinary", "finale"]
    assert (
        "needs 1 more" in arbitrator.post(home + "plan/start/", expect=400)["non_field_errors"][0]
    )
    own = player.post(home + "proposals/", {"name": "The Bridge", "kind": "law_vs_chaos"})
    assert player.results(home + "proposals/")[-1] == own
    picks = {"version": plan["version"], "picks": {plan["slots"][0]["key"]: own["id"]}}
    assert player.post(home + "plan/scenarios/", picks)["obstacles"] == []
    player.post(home + "plan/scenarios/", picks, expect=409)
    assert arbitrator.post(home + "plan/start/")["is_scheduled"]

    night.fight(chaos, law)
    first, finale = player.results(home + "rounds/")
    assert (first["is_over"], first["matches"][0]["winners"]) == (True, [str(chaos.pk)])
    assert finale["waiting"][0]["scenario"]["name"] == "The Bridge"
    assert player.get(home + "rounds/1/")["draft"] is None

    finale = arbitrator.post(home + "rounds/2/open-draft/")
    draft = finale["draft"]
    assert [(peer["name"], peer["wins"]) for peer in draft["order"]] == [("Law 2", 1), ("Law 1", 0)]
    (choice,) = draft["choices"]
    opponents = [actor["crews"][0]["id"] for actor in choice["seats"]]
    pick = {"version": finale["version"], "match": choice["match"], "opponents": opponents}
    assert player.post(home + "rounds/2/pick/", pick)["draft"]["picker"] is None
    player.post(home + "rounds/2/pick/", pick, expect=409)

    sides = {"crews": [law.pk, chaos.pk]}
    played = {"fixture": first["matches"][0]["id"]}
    player.post(home + "battles/set-up/", sides | played, expect=409)
    player.post(home + "battles/", sides | played | {"winners": [law.pk]}, expect=409)
    battle = player.post(home + "battles/set-up/", sides | {"fixture": choice["match"]})
    assert (battle["round"], battle["fixture"]) == (2, choice["match"])
    for briefing in battle["briefings"]:
        sheet = {entry["name"]: entry["remark"] for entry in briefing["sheet"]["entries"]}
        assert sheet["Faction Support"].startswith("50g")
    assert len(battle["briefings"]) == 2

    night.fight(chaos, law)
    assert player.get(f"battles/{battle['id']}/")["briefings"] == []
    standings = player.get(home + "standings/")
    assert standings["finale_winners"] == [str(chaos.pk)]
    assert standings["factions"][0] == {
        "name": "Chaos",
        "played": 2,
        "won": 2,
        "crews": [str(chaos.pk)],
    }


def test_a_drop_out_is_explained_and_paired_by_hand(db):
    night = Blightmeer("Law", "Law", "Chaos", "Underworld")
    night.draw_up(0)
    arbitrator, finale = Caller(night.arbitrator.user), f"campaigns/{night.campaign.pk}/rounds/1/"
    *left, leaver = night.warbands

    gone = arbitrator.post(f"crews/{leaver.pk}/withdraw/", {"reason": "Moved away"})
    stuck = arbitrator.post(finale + "open-draft/")
    assert gone["status"] == "withdrawn"
    assert "cannot all be seated" in stuck["draft"]["trouble"]

    pairing = {"version": stuck["version"], "crews": [crew.pk for crew in left[:2]]}
    foreign = {"scenario": Blightmeer().campaign.proposals.first().pk}
    assert list(arbitrator.post(finale + "pair/", pairing | foreign, expect=400)) == ["scenario"]
    scenario = {"scenario": stuck["waiting"][0]["scenario"]["id"]}
    paired = arbitrator.post(finale + "pair/", pairing | scenario)
    assert [crew["name"] for crew in paired["byes"]] == ["Chaos 1"]


def test_a_game_with_no_special_rounds_has_a_plain_schedule(club, home, arbitrator):
    plan = arbitrator.call("PUT", home + "plan/length/", {"blocks": [2]})
    arbitrator.post(home + "plan/start/")
    club.report(*club.gangs)

    assert (plan["rounds"], plan["kinds"], plan["slots"]) == (["ordinary"] * 2, [], [])
    assert [battle["round"] for battle in arbitrator.results(home + "battles/")] == [1]
    assert arbitrator.get(home + "standings/")["factions"] == []
