"""Lasting Injuries and Lasting Damage as they are written on a card."""

from rules.engine.changes import AddMark
from rules.engine.crew import CONDITION, Fighter, Mark
from rules.engine.play import Roll
from rules.engine.rulebook import Table
from rules.necromunda.book import AnyPlay, Book
from rules.necromunda.rows import Fate
from rules.necromunda.terms import CRITICAL_DAMAGE, INJURY, SPYRER, VEHICLE


def lasting_table(model: Fighter, book: Book) -> Table[Fate]:
    if model.is_a(SPYRER):
        return book.rig_glitch
    return book.lasting_damage if model.is_a(VEHICLE) else book.lasting_injury


def lasting_roll(model: Fighter, book: Book) -> Roll:
    table = lasting_table(model, book)
    return Roll("lasting", table.name, table, model)


def removable(model: Fighter) -> list[Mark]:
    """What bionics or the Chop Shop can put right: anything but a Critical Injury."""
    return [*model.marked(INJURY), *model.marked(CONDITION, CRITICAL_DAMAGE)]


def scar(play: AnyPlay, model: Fighter, fate: Fate, text: str = "", *, mark_id: str = "") -> None:
    """Write a result on a card. Its text's first sentence is the part that lasts."""
    mark = Mark(
        id=mark_id or play.new_id(INJURY, model.id, fate.name),
        kind=INJURY,
        name=fate.name,
        text=text or fate.text.partition(".")[0],
        steps=fate.steps,
    )
    play.change(AddMark(model.id, mark, lasting_table(model, play.book).name))
