from dataclasses import replace
from uuid import uuid4

import pytest

from campaigns.club.points import services as points
from campaigns.club.teams import services as teams
from campaigns.play.battles import reporting
from campaigns.play.battles import services as battles
from campaigns.play.standings.measures import layout_of
from campaigns.play.standings.posting import as_text
from campaigns.play.standings.services import choose_layout
from campaigns.play.standings.table import standings
from campaigns.play.standings.teams import by_team
from rules.engine.refusal import Conflict, Refusal
from tests.club import Club


def test_points_count_once_rank_the_table_and_can_be_taken_back(club):
    vipers, harpies = club.gangs
    club.fight(vipers, harpies, club.unclaimed())
    key = points.add_column(club.arbitrator, "Painting")
    award = points.Award(uuid4(), [harpies], key, 3, "Lovely bases")

    points.award(club.arbitrator, award)
    points.award(club.arbitrator, award)

    assert [row.figures[key] for row in club.standings().values()] == [0, 3]
    choose_layout(club.arbitrator, replace(layout_of(club.campaign), ranking=(key,)))
    assert list(club.standings()) == ["Harpies", "Vipers"]
    assert "Painting 3" in as_text(club.campaign, standings(club.campaign))
    with pytest.raises(Conflict, match="has points in it"):
        points.remove_column(club.arbitrator, key)
    points.take_back(club.arbitrator, club.campaign.points.get())
    points.remove_column(club.arbitrator, key)
    assert list(club.standings()) == ["Vipers", "Harpies"]


def test_a_column_cannot_take_the_name_of_another(club):
    with pytest.raises(Refusal, match="already have a figure called"):
        points.add_column(club.arbitrator, "WON")


def test_allies_share_a_win_one_takes_the_stake_and_the_team_counts_it_once(db):
    club = Club("Adders", "Bats", "Crows", "Dogs")
    adders, bats, crows, dogs = club.gangs
    teams.save(club.arbitrator, "Law", [adders, bats])
    teams.save(club.arbitrator, "Misrule", [crows, dogs])
    ruins = club.unclaimed()
    outcome = reporting.Outcome([adders, bats], ruins, stake_winner=bats)
    battle = reporting.report(club.arbitrator, club.gangs, outcome)
    for gang in club.gangs:
        club.write_up(battle, gang)
    battles.approve(club.arbitrator, battle)
    club.fight(crows, dogs)

    table = {
        row.team.name: [row.figures[key] for key in ("played", "won", "lost", "territories")]
        for row in by_team(standings(club.campaign))
    }

    assert table == {"Law": [1, 1, 0, 5], "Misrule": [1, 0, 1, 4]}
    assert bats.holdings.filter(pk=ruins.pk).exists()


def test_a_crew_is_in_one_team_and_keeps_its_results_when_that_is_disbanded(club):
    vipers, _ = club.gangs
    club.fight(*club.gangs)
    law = teams.save(club.arbitrator, "Law", club.gangs)
    misrule = teams.save(club.arbitrator, "Misrule", [vipers])

    assert [crew.name for crew in law.crews.all()] == ["Harpies"]
    teams.disband(club.arbitrator, misrule)
    assert club.standings()["Vipers"].figures["won"] == 1
