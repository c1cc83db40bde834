"""Unit cards, the warband sheet and its totals."""

from rules.blightmeer import gear, sheet, support
from rules.blightmeer.book import Book
from rules.blightmeer.terms import (
    DEBT,
    GAMES,
    GOLD,
    HALF_PRICE,
    HENCHMAN,
    HERO,
    HERO_SLOTS,
    HIRE,
    IMPROVEMENT,
    INNATE,
    LEADER,
    SCAR,
    SKILL,
    WARBAND_TYPE,
)
from rules.engine.adjusting import ADJUSTMENT
from rules.engine.cards import Card, Panel, StatCell, Total, counted
from rules.engine.crew import CONDITION, Crew, Fighter

MARKS_SHOWN = {
    "Skills and spells": (INNATE, SKILL),
    "Improvements": (IMPROVEMENT,),
    "Scars": (SCAR,),
    "Adjustments": (ADJUSTMENT,),
}


def card(unit: Fighter, crew: Crew, book: Book) -> Card:
    panels = [
        Panel("Gear", counted((item.name, item.category) for item in crew.gear(unit.id))),
        *(
            Panel(title, counted((m.name, m.text) for m in unit.marks if m.kind in kinds))
            for title, kinds in MARKS_SHOWN.items()
        ),
    ]
    return Card(
        id=unit.id,
        name=unit.name,
        profile=unit.profile,
        tags=(*(tag for tag in unit.tags if tag != HERO), HERO if unit.is_a(HERO) else HENCHMAN),
        status=unit.status,
        badges=tuple(mark.name for mark in unit.marked(CONDITION) if unit.active),
        stats=tuple(_cell(unit, stat.key, book) for stat in book.stats),
        progress=None,
        panels=tuple(panel for panel in panels if panel.entries),
        value=sheet.value(unit, crew),
    )


def _cell(unit: Fighter, key: str, book: Book) -> StatCell:
    stat, now = book.stat(key), sheet.stat(unit, key, book)
    return StatCell(key, stat.shown(now), stat.change(unit.stats[key], unit.steps(key)))


def totals(crew: Crew, book: Book) -> dict[str, Total]:
    values = tuple((unit.name, sheet.value(unit, crew).value) for unit in crew.roster)
    heroes = len(sheet.heroes(crew))
    return {
        "value": Total("Warband value", values),
        "gold": Total.plain("Gold", crew.count(GOLD)),
        "units": Total("Units", (("Heroes", heroes), ("Henchmen", len(values) - heroes))),
    }


def panels(crew: Crew, book: Book) -> list[Panel]:
    kind = sheet.warband_type(crew, book)
    summary = [
        ("Units", f"{len(crew.roster)} of {kind.most_units}"),
        ("Hero slots", f"{len(sheet.heroes(crew))} of {crew.count(HERO_SLOTS)} filled"),
        ("Rout threshold", str(kind.rout)),
        ("Games played", str(crew.count(GAMES))),
    ]
    if crew.count(DEBT):
        summary.append(("Debt", f"{crew.count(DEBT)}g, repaid from income"))
    agents = tuple(
        (
            agent,
            f"{support.price(crew, agent, cost, book)}g"
            + f", down from {cost}g, with first claim" * bool(crew.marked(HALF_PRICE, agent)),
        )
        for agent, cost in support.agents(crew, book).items()
    )
    latest = max((mark.details["game"] for mark in crew.marked(HIRE)), default=0)
    hired = counted((mark.name, "") for mark in support.hires(crew, latest))
    return [
        Panel(next((mark.name for mark in crew.marked(WARBAND_TYPE)), "Warband"), tuple(summary)),
        Panel(f"Agents of {crew.faction}", agents),
        *([Panel(f"Hired for game {latest}", hired)] if hired else []),
        Panel("Stash", counted((item.name, item.category) for item in crew.stash)),
    ]


def oddities(crew: Crew, book: Book) -> list[str]:
    found, most = [], sheet.warband_type(crew, book).most_units
    if len(crew.roster) > most:
        found.append(f"{crew.name} would have more than {most} units.")
    if len(sheet.heroes(crew)) > crew.count(HERO_SLOTS):
        found.append(f"{crew.name} would have more heroes than hero slots.")
    if sum(unit.is_a(LEADER) for unit in crew.roster) > 1:
        found.append(f"{crew.name} would have two Leaders.")
    for unit in crew.roster:
        if gear.overloaded(unit, crew.gear(unit.id), book):
            found.append(f"{unit.name} would carry too many weapons.")
    return found
