"""What each side does after a bout."""

from rules.conkers.book import Book

from rules.engine.facts import BattleFacts, Result
from rules.engine.fields import Check
from rules.engine.play import Play, Roll
from rules.engine.prompts import GridRow
from rules.engine.script import Script

GLORY, BOUTS = "glory", "bouts"


def walk_home(play: Play[Book, BattleFacts]) -> None:
    play.step("The walk home")
    played = Check("played", "Had a go", default=True)
    rows = [GridRow(kid.id, kid.name, (played,)) for kid in play.crew.roster]
    record = play.grid("record", "Who played?", rows)
    for kid in play.crew.roster:
        if record[kid.id]["played"]:
            play.adjust(BOUTS, 1, "", kid)
    if play.facts.own.result is Result.WON:
        play.adjust(GLORY, play.book.numbers.glory_for_a_win, "Won")
    table = play.book.walk_home
    welcome = table.at(play.roll(Roll("walk-home", "Who saw it?", table)))
    play.adjust(GLORY, welcome.glory, welcome.name)


AFTER_BOUT = Script("After the bout", ("The walk home",), walk_home)
