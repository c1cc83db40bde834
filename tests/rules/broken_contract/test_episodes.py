from random import Random

import pytest

from rules.broken_contract import GAME
from rules.engine.crew import Crew
from rules.engine.facts import BattleFacts, FoundingFacts, Result, SideFacts
from tests.rules.broken_contract.acts import BOOK, ActTable, deployed
from tests.rules.tabletop import found, member, recruit, refused, sit_down, tallies, told, write_up

MINERS = found(GAME, "Miners", recruit("Ada", AP=4, St=3, In=2, Pe=6), "Bo", "Cy", "Di")
WATCH = found(GAME, "Watch", "Eli", "Flo")


@pytest.fixture(scope="module")
def table():
    """Di sits out, Ada escapes, Bo and Cy are held, and Eli dies."""
    table = deployed(crews=[MINERS, WATCH]).taps("remove_4", "begin", "escape_1_0", "alarm_6")
    return table.taps("hold_2_grappled", "hold_3_restraints", "health_5_dead").pass_turns()


def record(crew, name):
    return member(crew, name).count("acts_played"), member(crew, name).count("escaped")


def test_a_character_starts_as_an_adult():
    stats = [cell.text for cell in GAME.card(member(MINERS, "Bo"), MINERS, BOOK).stats]

    assert stats == ["3"] * 3 + ["5"] * 10


def test_an_episode_is_three_acts():
    assert GAME.scoring.series.length(BOOK) == 3


def test_a_campaigns_table_seats_its_rosters_with_the_first_crew_as_the_breakers():
    table = ActTable(crews=[MINERS, WATCH])
    ada = table[1]

    assert [who.name for who in table.state.characters if who.team == "Security"] == ["Eli", "Flo"]
    assert (ada.name, ada.actions, ada.strength, ada.intellect, ada.perceive) == ("Ada", 4, 3, 2, 6)


def test_the_table_fills_in_the_breakers_report(table):
    run = write_up(GAME, MINERS, table=table, result="lost")

    assert table.points == {"Miners": 0, "Watch": 3}
    assert tallies(run) == {"scored": 0, "claimed_win": 0, "escapes": 1}
    assert [record(run.crew, name) for name in ("Ada", "Bo", "Di")] == [(1, 1), (1, 0), (0, 0)]
    assert told(run, "warning") == ""


def test_the_dead_leave_the_roster(table):
    run = write_up(GAME, WATCH, table=table)

    assert ([who.name for who in run.crew.roster], run.crew.count("vp")) == (["Flo"], 3)
    assert told(run, "headline") == "Eli of Watch died."


def test_a_switch_keeps_the_dead_on_the_roster(table):
    assert len(write_up(GAME, WATCH, table=table, deaths_last=False).crew.roster) == 2


def test_a_report_that_differs_from_the_table_is_flagged(table):
    run = write_up(GAME, WATCH, {"crew": {"points": 5}}, table=table)

    assert told(run, "warning") == "The table counted 3 Victory Points, and the report says 5."
    assert run.crew.count("vp") == 5


def test_an_act_played_without_the_companion_is_typed_in_and_may_score_below_zero():
    run = write_up(GAME, MINERS, {"crew": {"points": -2}, "Bo": {"ending": "Escaped"}})

    assert GAME.figures(run.crew, BOOK) == {"vp": -2}
    assert [record(run.crew, name) for name in ("Ada", "Bo")] == [(1, 0), (1, 1)]


def test_a_crew_with_nobody_left_is_asked_who_plays():
    gone = write_up(GAME, WATCH, {name: {"ending": "Dead"} for name in ("Eli", "Flo")}).crew

    table = deployed(crews=[gone, MINERS])
    assert {who.team for who in table.state.characters} == {"Security"}
    with refused("First add the characters who play for Watch"):
        table.tap("begin")

    table.tap("add_breakers", name="Gus").taps("begin", "escape_5_0", "call_it")

    # A point for the escape, and one for all using the same exit.
    assert tallies(write_up(GAME, gone, table=table)) == {
        "scored": 2,
        "claimed_win": 1,
        "escapes": 1,
    }


@pytest.mark.parametrize("result", [Result.WON, Result.DREW, Result.LOST])
def test_the_bot_founds_a_crew_and_writes_up_an_act(result):
    bot = GAME.bot(BOOK, Random(1))
    name, faction = bot.name_crew(6)

    def answered(script, crew, facts):
        playthrough = sit_down(GAME, script, crew, facts)
        prompt = playthrough.run().prompt
        return playthrough.answered(prompt, bot.answer(prompt, crew, facts))[1]

    crew = answered(GAME.founding, Crew(id=name, name=name, faction=faction), FoundingFacts()).crew
    run = answered(GAME.after_battle, crew, BattleFacts(1, "", SideFacts(crew, result), ()))

    assert run.prompt is None
    assert all(who.count("acts_played") == 1 for who in run.crew.everyone)
