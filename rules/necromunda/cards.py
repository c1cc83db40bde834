"""Model Cards and the rest of the Gang Roster."""

from collections.abc import Iterable

from rules.engine.adjusting import ADJUSTMENT
from rules.engine.cards import Card, Panel, Progress, StatCell, counted
from rules.engine.crew import CONDITION, Crew, Fighter, Item, Mark
from rules.engine.rulebook import Stat
from rules.necromunda.book import Book
from rules.necromunda.gear import equipment_sets
from rules.necromunda.terms import (
    ADVANCEMENT,
    ALLOWANCE,
    DEBT,
    DUE,
    INJURY,
    LEADER,
    OFFER,
    SKILL,
    SPECIALISATION,
    TACTIC,
    VEHICLE,
    XP,
)
from rules.necromunda.totals import value


def characteristic(model: Fighter, key: str, book: Book) -> int:
    stat = next(stat for stat in book.stats if stat.key == key)
    return stat.improved(model.stats[key], model.steps(key))


def rank(xp: int, book: Book) -> str:
    titles = [title for title, starts in book.ranks.items() if xp >= starts[0]]
    return titles[-1] if titles else next(iter(book.ranks))


def card(model: Fighter, gang: Crew, book: Book) -> Card:
    sets = equipment_sets(model, gang)
    as_wargear = gang.items.get(model.details.get("item", ""))
    owner = gang.fighters.get(as_wargear.holder or "") if as_wargear else None
    panels = [
        Panel("Owner", ((owner.name, "whose value includes this Pet"),) if owner else ()),
        *(Panel(f"Set {name}", _items(items), is_set=True) for name, items in sets.items()),
        Panel("Equipment", () if sets else _items(gang.gear(model.id))),
        Panel("Skills", _marks(model.marked(SKILL))),
        Panel("Advancements", _marks(model.marked(ADVANCEMENT))),
        Panel("Damage" if model.is_a(VEHICLE) else "Injuries", _marks(model.marked(INJURY))),
        Panel("Adjustments", _marks(model.marked(ADJUSTMENT))),
    ]
    badges = [f"{m.name}: {m.text}" if m.text else m.name for m in model.marked(CONDITION)]
    badges += [name for name, _ in _marks(model.marked(DUE))]
    return Card(
        id=model.id,
        name=model.name,
        profile=model.profile,
        tags=(
            *([VEHICLE] if model.is_a(VEHICLE) else []),
            *model.tags,
            *(mark.name for mark in model.marked(SPECIALISATION)),
        ),
        status=model.status,
        badges=tuple(badges) if model.active else (),
        stats=tuple(_cell(model, stat) for stat in book.stats),
        progress=_progress(model.count(XP), book),
        panels=tuple(panel for panel in panels if panel.entries),
        value=value(model, gang),
    )


def panels(gang: Crew, book: Book) -> list[Panel]:
    shown = [
        Panel("Territories", tuple((t.name, book.territory(t.name).worth) for t in gang.held)),
        Panel("Stash", tuple((item.name, f"{item.value} credits") for item in gang.stash)),
        Panel("Gang Tactics", _marks(gang.marked(TACTIC))),
    ]
    if allowance := gang.count(ALLOWANCE):
        shown.append(
            Panel("Downtime credits", ((f"{allowance} to spend", "before the next battle"),))
        )
    if offers := gang.marked(OFFER):
        shown.append(Panel("Boons to use", _marks(offers)))
    if len(leaders := [model for model in gang.roster if model.is_a(LEADER)]) > 1:
        fix = "change Subtypes by hand"
        shown.insert(0, Panel("Only one may lead", tuple((m.name, fix) for m in leaders)))
    if debt := gang.count(DEBT):
        shown.append(Panel("Debt", (("Owed", f"{debt} credits, repaid from income"),)))
    return shown


def _cell(model: Fighter, stat: Stat) -> StatCell:
    base, steps = model.stats[stat.key], model.steps(stat.key)
    return StatCell(stat.key, stat.shown(stat.improved(base, steps)), stat.change(base, steps))


def _progress(xp: int, book: Book) -> Progress:
    label = f"{xp} XP · {rank(xp, book)}"
    reached = max((start for start in book.thresholds if start <= xp), default=0)
    following = next((start for start in book.thresholds if start > xp), None)
    if following is None:
        return Progress(label, 1, 1)
    return Progress(f"{label} · next rank at {following}", xp - reached, following - reached)


def _items(items: Iterable[Item]) -> tuple[tuple[str, str], ...]:
    return counted((item.name, "2 slots" if item.slots == 2 else "") for item in items)


def _marks(marks: Iterable[Mark]) -> tuple[tuple[str, str], ...]:
    return counted((mark.name, mark.text) for mark in marks)
