import pytest

from campaigns.play.crews import services as crews
from rules.engine.refusal import Conflict
from tests.club import Club

pytestmark = pytest.mark.django_db

SHORT = {"occupation_cycles": 1, "takeover_cycles": 1}


def test_a_season_is_three_of_occupation_one_of_downtime_and_three_of_takeover():
    club = Club("Vipers")
    phases = []

    while club.cycle:
        phases.append(club.cycle.phase_name)
        club.skip_cycle()

    club.campaign.refresh_from_db()
    assert phases == ["Occupation"] * 3 + ["Downtime"] + ["Takeover"] * 3
    assert club.campaign.finished_at
    assert club.credits(club.gangs[0]) == 700 + 7 * 45


def test_downtime_has_no_battles_and_its_credits_cannot_be_banked():
    club = Club("Vipers", "Harpies", numbers=SHORT)
    vipers = club.gangs[0]
    club.skip_cycle()
    with pytest.raises(Conflict, match="No battles are fought in Downtime"):
        club.report(*club.gangs)

    club.end_cycle()
    club.play(club.turn(vipers))
    club.run_jobs()
    assert club.roster(vipers).count("allowance") == 250
    recruit = {"deal": "recruit", "values": {"profile": "Escher Little Sister", "name": "Tot"}}
    club.play(club.turn(vipers), advancement="later", trade={"add": [recruit], "done": True})

    assert (club.credits(vipers), club.totals(vipers)["rating"]) == (790, 325)
    assert club.roster(vipers).count("allowance") == 0


def test_takeover_pays_more_and_costs_the_loser_reputation():
    club = Club("Vipers", "Harpies", numbers=SHORT | {"downtime_cycles": 0})
    vipers, harpies = club.gangs
    club.fight(harpies, vipers)
    club.skip_cycle()

    club.fight(vipers, harpies, stake=harpies.holdings.get(name="Tunnels"))

    assert [club.totals(gang)["reputation"] for gang in club.gangs] == [3, 1]
    assert [club.totals(gang)["territories"] for gang in club.gangs] == [3, 1]


def test_a_finished_campaign_takes_no_more_battles_or_gangs():
    numbers = {"occupation_cycles": 1, "downtime_cycles": 0, "takeover_cycles": 0}
    club = Club("Vipers", "Harpies", numbers=numbers)
    late = crews.found(club.arbitrator, crews.Founding("Late", "House Escher", None, "Sam"))
    queen = {"deal": "recruit", "values": {"profile": "Escher Gang Queen", "name": "Queen"}}
    kid = {"deal": "recruit", "values": {"profile": "Escher Little Sister", "name": "Kid"}}
    club.skip_cycle()

    for attempt in (
        lambda: club.report(*club.gangs),
        lambda: club.found("Furies"),
        lambda: club.play(late, [11, 13], founding={"add": [queen, kid], "done": True}),
    ):
        with pytest.raises(Conflict, match="has finished"):
            attempt()
    assert set(club.standings()) == {"Vipers", "Harpies"}
