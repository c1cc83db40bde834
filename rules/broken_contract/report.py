"""Writing an Act up for a campaign: its Victory Points, and who came through."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from rules.broken_contract.act import Character, Health
from rules.broken_contract.book import Book
from rules.engine.changes import edit
from rules.engine.crew import FighterStatus
from rules.engine.facts import BattleFacts
from rules.engine.fields import Count, Option, Pick, Values
from rules.engine.lineups import tally_points
from rules.engine.play import Play
from rules.engine.prompts import GridRow
from rules.engine.script import Script

VP, ESCAPES = "vp", "escapes"
PLAYED, ESCAPED = "acts_played", "escaped"
GUESTS_ESCAPED = "guests_escaped"
MOST_POINTS = 200


class Ending(StrEnum):
    PLAYED = "played"
    ESCAPED = "escaped"
    DEAD = "dead"
    SAT_OUT = "sat_out"


def sheet(team: Sequence[Character], points: int) -> dict[str, Values]:
    """The grid's rows, as the companion saw them. Guests are those who are on no roster."""

    def ending(who: Character) -> Ending:
        if who.health is Health.DEAD:
            return Ending.DEAD
        return Ending.ESCAPED if who.has_escaped else Ending.PLAYED

    members = {who.member: {"ending": ending(who)} for who in team if who.member}
    guests_escaped = sum(who.has_escaped for who in team if not who.member)
    return {"crew": {"points": points, GUESTS_ESCAPED: guests_escaped}, **members}


def lost(recorded: Mapping[str, Values], book: Book) -> list[str]:
    dead = [member for member, row in recorded.items() if row.get("ending") == Ending.DEAD]
    return dead if book.numbers.deaths_last else []


def write_up(play: Play[Book, BattleFacts]) -> None:
    play.step("The Act")
    recorded, roster = play.facts.own.sheet, play.crew.roster
    counted = recorded.get("crew", {}).get("points", 0)
    points = Count("points", "Victory Points", low=-MOST_POINTS, high=MOST_POINTS, default=counted)
    endings = tuple(Option(each, each.replace("_", " ").capitalize()) for each in Ending)
    unlisted = {"ending": Ending.SAT_OUT if recorded else Ending.PLAYED}
    rows = [GridRow("crew", play.crew.name, (points,))]
    for who in roster:
        default = recorded.get(who.id, unlisted)["ending"]
        rows.append(
            GridRow(who.id, who.name, (Pick("ending", "Ending", endings, default=default),))
        )
    text = "Filled in from the table." if recorded else ""
    answers = play.grid("record", "How did the Act end?", rows, text)

    scored = answers["crew"]["points"]
    if recorded and scored != counted:
        play.warn(f"The table counted {counted} Victory Points, and the report says {scored}.")
    play.adjust(VP, scored, "Scored")
    tally_points(play, scored)
    escapes = sum(answers[who.id]["ending"] == Ending.ESCAPED for who in roster)
    play.tally(ESCAPES, escapes + recorded.get("crew", {}).get(GUESTS_ESCAPED, 0))
    for who in roster:
        ending = answers[who.id]["ending"]
        play.adjust(PLAYED, int(ending != Ending.SAT_OUT), "", who)
        play.adjust(ESCAPED, int(ending == Ending.ESCAPED), "", who)
        if ending == Ending.DEAD and play.book.numbers.deaths_last:
            play.change(edit(play.now(who), "status", FighterStatus.DEAD, "Dead"))
            play.headline(f"{who.name} of {play.crew.name} died.")


WRITE_UP = Script("After the Act", ("The Act",), write_up)
