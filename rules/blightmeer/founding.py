"""Founding a warband. Its Faction plays no part, since that can change until play begins."""

from rules.blightmeer import gear, sheet, units, waivable
from rules.blightmeer.book import MOST_UNITS, AnyPlay
from rules.blightmeer.terms import GOLD, WARBAND_TYPE
from rules.engine.arrivals import FROM_THE_FILE, admit, arrival_of, enter_campaign
from rules.engine.changes import AddMark, DropMark
from rules.engine.crew import Mark
from rules.engine.fields import Count, Input, Option, Text, Values
from rules.engine.prompts import GridRow
from rules.engine.refusal import Refusal
from rules.engine.script import Script
from rules.engine.waivers import IMPORT

OTHER = "other"


def found_warband(play: AnyPlay) -> None:
    numbers, arrival = play.book.numbers, arrival_of(play)

    play.step("Warband type")
    brought = arrival.crew.marked(WARBAND_TYPE) if arrival else []
    kind = brought[0].name if brought else _choose_type(play)

    play.step("Recruit")
    play.adjust(GOLD, numbers.budget, "Founding budget")
    objection = admit(play, GOLD)
    units.grant_hero_slots(play)
    deals = [*units.hiring_deals(play), gear.typed_gear_deal(play)]
    text = "Start with your Leader. Gold that you do not spend now is lost."
    text = f"{FROM_THE_FILE} Unspent budget is lost." if arrival else text
    play.shop("founding", "Recruit your warband", deals, (GOLD,), text, required=not arrival)
    play.forbid(IMPORT, objection)
    if arrival and len(arrival.crew.roster) > sheet.warband_type(play.crew, play.book).most_units:
        play.forbid(waivable.SIZE, f"The import has more units than {kind} may have.")
    if not sheet.leader(play.crew):
        raise Refusal("A warband needs a Leader.")
    saved = (arrival.funds or 0) if arrival else 0
    if left := max(0, play.crew.count(GOLD) - saved):
        play.adjust(GOLD, -left, "Unspent at founding")
        play.highlight(f"{left}g goes unspent, and is lost.")

    enter_campaign(play, kind)


def _choose_type(play: AnyPlay) -> str:
    listed = [
        Option(name, name, f"Up to {kind.most_units} units · rout threshold {kind.rout}")
        for name, kind in play.book.warband_types.items()
    ]
    other = Option(OTHER, "Another type", "Type in its figures")
    name = play.choose("type", "Which type of warband is it?", [*listed, other])
    if name != OTHER:
        mark = Mark(id=play.new_id(WARBAND_TYPE), kind=WARBAND_TYPE, name=name)
        play.change(AddMark(play.crew.id, mark))
        return name
    row = GridRow("type", "Warband type", type_inputs(play))
    values = play.grid("other-type", "Copy these from the warband's rules", [row])["type"]
    write_type(play, play.new_id(WARBAND_TYPE), values)
    return str(values["name"])


def type_inputs(play: AnyPlay) -> tuple[Input, ...]:
    now = sheet.warband_type(play.crew, play.book)
    name = next((mark.name for mark in play.crew.marked(WARBAND_TYPE)), "Unlisted warband")
    return (
        Text("name", "Type", longest=40, default=name),
        Count("most_units", "Most units", low=1, high=MOST_UNITS, default=now.most_units),
        Count("rout", "Rout threshold", low=1, high=MOST_UNITS, default=now.rout),
    )


def write_type(play: AnyPlay, mark_id: str, values: Values) -> None:
    play.change(*(DropMark(play.crew.id, old) for old in play.crew.marked(WARBAND_TYPE)))
    details = {"most_units": values["most_units"], "rout": values["rout"]}
    mark = Mark(id=mark_id, kind=WARBAND_TYPE, name=values["name"], details=details)
    play.change(AddMark(play.crew.id, mark))


FOUNDING = Script("Found a warband", ("Warband type", "Recruit"), found_warband)
