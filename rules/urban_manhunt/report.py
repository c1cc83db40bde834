"""Writing a hunt up for a league: who went, and what they scored."""

from rules.engine.facts import BattleFacts
from rules.engine.fields import Count, Input, Option, Pick, Values
from rules.engine.lineups import tally_points
from rules.engine.play import Play
from rules.engine.prompts import GridRow
from rules.engine.script import Script
from rules.urban_manhunt.book import Book
from rules.urban_manhunt.hunt import Hunter

LEAGUE = "Hunters’ league"
POINTS, ELIMINATIONS = "points", "eliminations"
EARNED, HUNTS = "earned", "hunts"
MOST_POINTS = 99_999


def sheet(hunter: Hunter) -> dict[str, Values]:
    """The grid's one row, as the companion saw it."""
    scored = {POINTS: hunter.points, ELIMINATIONS: len(hunter.kills)}
    return {"hunt": {"hunter": hunter.member, **scored}}


def write_up(play: Play[Book, BattleFacts]) -> None:
    play.step("The hunt")
    recorded, roster = play.facts.own.sheet.get("hunt", {}), play.crew.roster
    inputs: list[Input] = [
        Count(key, key.title(), high=MOST_POINTS, default=recorded.get(key, 0))
        for key in (POINTS, ELIMINATIONS)
    ]
    if roster:
        went = [each.id for each in roster if each.id == recorded.get("hunter") or len(roster) == 1]
        hunters = tuple(Option(each.id, each.name) for each in roster)
        inputs.insert(0, Pick("hunter", "Hunter", hunters, default=went[0] if went else None))
    rows = [GridRow("hunt", play.crew.name, tuple(inputs))]
    text = "Filled in from the table." if recorded else ""
    answer = play.grid("record", "How did the hunt go?", rows, text)["hunt"]

    scored = answer[POINTS]
    if recorded and scored != recorded[POINTS]:
        play.warn(f"The table counted {recorded[POINTS]} points, and the report says {scored}.")
    play.adjust(POINTS, scored, "Scored")
    tally_points(play, scored)
    play.tally(ELIMINATIONS, answer[ELIMINATIONS])
    if roster:
        hunter = play.crew.fighter(answer["hunter"])
        play.adjust(HUNTS, 1, "", hunter)
        play.adjust(EARNED, scored, "Scored", hunter)


WRITE_UP = Script("After the hunt", ("The hunt",), write_up)
