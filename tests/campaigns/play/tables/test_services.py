import pytest
from django.core.exceptions import PermissionDenied

from campaigns.club.house_rules.services import change_house_rules
from campaigns.core.access import actors_for
from campaigns.play.battles import services as battles
from campaigns.play.battles.selectors import review
from campaigns.play.standings.table import standings
from campaigns.play.tables import services
from campaigns.site import todo
from rosters.audit import differences
from rules.engine.refusal import Conflict, Refusal
from scenarios.models import Table
from tests.club import Club
from tests.tables import Mine, Zone, begun, character, move, roll, undo

pytestmark = pytest.mark.django_db


@pytest.fixture
def mine():
    return Mine("Diggers", "Guards")


def results(battle):
    return {side.crew.name: side.result for side in battle.sides.all()}


def test_a_finished_act_reaches_the_standings_once_approved(mine):
    battle = mine.file(mine.finished(*mine.gangs, escapes=2))
    for crew in mine.gangs:
        mine.write_up(battle, crew)
    assert mine.standings()["Diggers"].scores(["played", "vp"]) == (0, 0)

    battles.approve(mine.arbitrator, battle)

    # A point for each escape, and one more for all using the same exit.
    assert mine.standings()["Diggers"].scores(["won", "vp", "escapes"]) == (1, 3, 2)
    assert mine.standings()["Guards"].scores(["lost", "vp"]) == (1, 0)
    assert review(battle).unusual == []
    assert [differences(crew) for crew in mine.campaign.crews.all()] == [[], []]


def test_level_points_are_a_draw(mine):
    battle = mine.file(mine.finished(*mine.gangs, escapes=1, restrained=1))

    assert results(battle) == {"Diggers": "drew", "Guards": "drew"}


def test_an_episode_goes_to_most_acts_won_and_the_next_act_begins_another(mine):
    diggers, guards = mine.gangs
    mine.settle(mine.finished(diggers, guards, escapes=2))
    mine.settle(mine.finished(diggers, guards, restrained=1))
    assert [row.figures["episodes"] for row in mine.standings().values()] == [0, 0]

    mine.settle(mine.finished(guards, diggers, escapes=1))
    mine.settle(mine.finished(diggers, guards, escapes=2))

    rows = mine.standings()
    assert [(name, row.figures["episodes"]) for name, row in rows.items()] == [
        ("Guards", 1),
        ("Diggers", 0),
    ]
    assert [(run.played, run.winner) for run in standings(mine.campaign).series] == [
        (1, None),
        (3, guards),
    ]


def test_a_character_who_died_at_the_table_leaves_the_roster(mine):
    hosted = mine.host(*mine.gangs)
    table = begun(hosted.table)
    move(table, f"health_{character(table, 'Guards 2').id}_dead")
    move(table, "call_it")

    mine.settle(hosted)

    assert [who.name for who in mine.roster(mine.gangs[1]).roster] == ["Guards 1"]
    assert mine.standings()["Diggers"].figures["vp"] == -1


def test_hunters_level_at_the_top_share_the_win():
    zone = Zone("Neon", "Rust", "Velvet")
    hosted = zone.host(*zone.gangs)
    table = hosted.table
    move(table, "begin")
    for hunter in table.scene().state.hunters[:2]:
        move(table, "place", crim="3")  # A Scrap Brute, for 4 points.
        move(table, f"eliminate_{table.scene().state.crims[0].id}_{hunter.id}")
    move(table, "call_it")

    battle = zone.settle(hosted)

    assert results(battle) == {"Neon": "won", "Rust": "won", "Velvet": "lost"}
    assert [row.scores(["points", "eliminations"]) for row in zone.standings().values()] == [
        (4, 1),
        (4, 1),
        (0, 0),
    ]


def test_filing_twice_makes_one_report_and_closes_the_table(mine):
    hosted = mine.finished(*mine.gangs, escapes=2)

    assert mine.file(hosted) == mine.file(hosted) == mine.campaign.battles.get()
    with pytest.raises(Conflict, match="has been reported"):
        undo(hosted.table)
    with pytest.raises(Conflict, match="already reported"):
        services.abandon(mine.arbitrator, hosted)


def test_only_the_finished_game_that_was_seen_is_filed(mine):
    hosted = mine.finished(*mine.gangs, escapes=2)
    seen = hosted.table.version
    undo(hosted.table)

    with pytest.raises(Conflict, match="moved first"):
        services.file_report(mine.arbitrator, hosted, seen)
    with pytest.raises(Conflict, match="not over yet"):
        mine.file(hosted)


def test_a_refused_report_leaves_the_table_open(mine):
    hosted = mine.finished(*mine.gangs, escapes=2)
    mine.report(*mine.gangs)

    with pytest.raises(Conflict, match="already reported"):
        mine.file(hosted)

    assert not Table.objects.get().is_closed


def test_the_arbitrator_is_told_of_rolls_that_were_undone(mine):
    hosted = mine.host(*mine.gangs)
    table = begun(hosted.table)
    move(table, "crack_0_1")
    roll(table, 1)
    undo(table)
    move(table, "call_it")

    assert "Rolls undone at the table: 1." in review(mine.file(hosted)).unusual[0]


def test_the_table_plays_by_the_campaigns_house_rules_and_cannot_change_them(mine):
    change_house_rules(mine.arbitrator, 1, numbers={"turns": 5})
    table = begun(mine.host(*mine.gangs).table)

    assert table.progress == "Turn 1 of 5"
    assert "figures" not in table.scene().moves


def test_a_crew_plays_at_one_table_until_that_is_abandoned(mine):
    hosted, rats = mine.host(*mine.gangs), mine.found("Rats")
    with pytest.raises(Conflict, match="Diggers against Guards is still being played"):
        mine.host(rats, mine.gangs[0])

    services.abandon(mine.arbitrator, hosted)

    assert list(Table.objects.all()) == []
    assert "abandoned the table of Diggers against Guards" in mine.campaign.feed.first().text
    assert str(mine.host(rats, mine.gangs[0])) == "Diggers against Rats"


def test_a_table_needs_two_crews_one_of_them_yours_and_a_game_with_a_companion(mine):
    with pytest.raises(Refusal, match="2 different crews"):
        mine.host(mine.gangs[0], mine.gangs[0])
    with pytest.raises(PermissionDenied):
        services.start(mine.join(), mine.gangs)
    club = Club("Vipers", "Harpies")
    with pytest.raises(Refusal, match="no table-side companion"):
        services.start(club.arbitrator, club.gangs)


def test_both_players_are_led_back_to_their_table(mine):
    def tasks(user):
        return [task.text for task in todo.everything_for(user, actors_for(user))]

    hosted, opponent = mine.finished(*mine.gangs), mine.gangs[1].owner
    assert tasks(opponent) == ["File the report of Diggers against Guards"]
    undo(hosted.table)
    assert tasks(opponent) == ["Go back to the table: Diggers against Guards"]
    assert tasks(mine.arbitrator.user) == []
