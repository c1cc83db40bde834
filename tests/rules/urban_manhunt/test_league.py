from random import Random

import pytest

from rules.engine.crew import Crew
from rules.engine.facts import BattleFacts, FoundingFacts, Result, SideFacts
from rules.urban_manhunt import GAME
from tests.rules.answers import deal
from tests.rules.tabletop import by_hand, found, member, refused, sit_down, tallies, told, write_up
from tests.rules.urban_manhunt.hunts import BOOK, HuntTable, a_crim

NEON = found(GAME, "Neon", "Ada", "Bo")
RUST = found(GAME, "Rust", "Cy")


@pytest.fixture(scope="module")
def table():
    """Neon sends Bo, who eliminates two crims worth 3 each."""
    table = HuntTable(crews=[NEON, RUST]).tap(f"send_{member(NEON, 'Bo').id}")
    table.tap("add_crim", **a_crim()).tap("begin").place(2)
    return table.do("eliminate", "Crook 1", "Bo").do("eliminate", "Crook 2", "Bo").tap("call_it")


def record(crew, name):
    return member(crew, name).count("hunts"), member(crew, name).count("earned")


def test_each_stable_sends_one_hunter_and_nobody_else_joins():
    table = HuntTable(crews=[NEON, RUST])

    assert [hunter.name for hunter in table.state.hunters] == ["Ada", "Cy"]
    assert {"join", "leave_1", "rename_1"}.isdisjoint(table.moves)


def test_the_table_fills_in_the_report_for_the_hunter_who_went(table):
    run = write_up(GAME, NEON, table=table)

    assert table.points == {"Bo (Neon)": 6, "Cy (Rust)": 0}
    assert tallies(run) == {"scored": 6, "claimed_win": 1, "eliminations": 2}
    assert (record(run.crew, "Ada"), record(run.crew, "Bo")) == ((0, 0), (1, 6))
    assert told(run, "warning") == ""


def test_a_report_that_differs_from_the_table_is_flagged(table):
    run = write_up(GAME, RUST, {"hunt": {"points": 4}}, table=table)

    assert told(run, "warning") == "The table counted 0 points, and the report says 4."


def test_the_league_is_ranked_on_points_summed_over_hunts(table):
    once = write_up(GAME, NEON, table=table).crew

    twice = write_up(GAME, once, {"hunt": {"hunter": "Ada", "points": 5}}).crew

    assert GAME.figures(twice, BOOK)[GAME.scoring.ranking[0]] == 11
    assert record(twice, "Ada") == (1, 5)


def test_a_report_with_no_table_asks_which_of_several_hunters_went():
    with refused("“Hunter” needs a choice"):
        write_up(GAME, NEON, {"hunt": {"points": 5}})


def test_a_stable_with_no_hunters_left_still_scores():
    empty = by_hand(GAME, RUST, deal("retire", fighter="Cy"))
    table = HuntTable(crews=[NEON, empty]).do("rename", "Rust", name="Dee")
    table.tap("add_crim", **a_crim()).tap("begin").place()

    table.do("eliminate", "Crook 1", "Dee").tap("call_it")

    assert write_up(GAME, empty, table=table).crew.count("points") == 3


@pytest.mark.parametrize("result", [Result.WON, Result.DREW, Result.LOST])
def test_the_bot_founds_a_stable_and_writes_up_a_hunt(result):
    bot = GAME.bot(BOOK, Random(1))
    name, faction = bot.name_crew(6)

    def answered(script, crew, facts):
        playthrough = sit_down(GAME, script, crew, facts)
        prompt = playthrough.run().prompt
        return playthrough.answered(prompt, bot.answer(prompt, crew, facts))[1]

    crew = answered(GAME.founding, Crew(id=name, name=name, faction=faction), FoundingFacts()).crew
    run = answered(GAME.after_battle, crew, BattleFacts(1, "", SideFacts(crew, result), ()))

    assert run.prompt is None
    assert sum(hunter.count("hunts") for hunter in run.crew.roster) == 1
