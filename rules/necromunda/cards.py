"""Model Cards and the rest of the Gang Roster."""

from collections.abc import Iterable, Sequence

from rules.engine.adjusting import ADJUSTMENT
from rules.engine.armoury import Weapon
from rules.engine.cards import Card, Panel, Progress, StatCell, counted
from rules.engine.crew import CONDITION, Crew, Fighter, Item, Mark
from rules.engine.rulebook import Stat
from rules.necromunda import kit
from rules.necromunda.book import Book
from rules.necromunda.catalogue import Wargear
from rules.necromunda.gear import equipment_sets
from rules.necromunda.ground import held_by
from rules.necromunda.terms import (
    ADVANCEMENT,
    AFFILIATION,
    ALLOWANCE,
    DEBT,
    DUE,
    FAVOUR,
    FIGHTER,
    FITTED,
    INJURY,
    KILLS,
    LEADER,
    OFFER,
    RANKING,
    SKILL,
    SPECIALISATION,
    SPYRER,
    TACTIC,
    TIER,
    UPGRADE,
    VEHICLE,
    XP,
)
from rules.necromunda.totals import value
from rules.necromunda.weapon_lines import weapons_of


def characteristic(model: Fighter, key: str, book: Book) -> int:
    stat = next(stat for stat in book.stats if stat.key == key)
    return stat.improved(model.stats[key], model.steps(key))


def rank(xp: int, book: Book) -> str:
    titles = [title for title, starts in book.ranks.items() if xp >= starts[0]]
    return titles[-1] if titles else next(iter(book.ranks))


def card(model: Fighter, gang: Crew, book: Book) -> Card:
    sets, own = equipment_sets(model, gang), kit.built_in(model, gang, book)
    always = [*own, *(item.name for item in gang.gear(model.id) if not item.sets)]
    effects = [book.effect_of(name) for name in dict.fromkeys(always)]
    brought = [name for effect in effects for name in effect.brings]
    weapons, profile = weapons_of(model, gang, book), book.profile(model.profile, gang)
    rules = [*(profile.rules if profile else ()), *_unarmed(model, weapons)]
    as_wargear = gang.items.get(model.details.get("item", ""))
    owner = gang.fighters.get(as_wargear.holder or "") if as_wargear else None
    panels = [
        Panel("Owner", ((owner.name, "whose value includes this Pet"),) if owner else ()),
        *(Panel(f"Set {name}", _items(items), is_set=True) for name, items in sets.items()),
        Panel("Equipment", () if sets else _items(gang.gear(model.id)), is_gear=True),
        Panel("Built in", _names([*own, *brought]), is_gear=True),
        Panel("Skills", _marks(model.marked(SKILL))),
        Panel("Rules", _names(rules)),
        Panel("Chosen", _marks(m for m in model.marked(UPGRADE) if "brings" not in m.details)),
        Panel("Augmentations", _marks(model.marked(TIER))),
        Panel("Kill Count", ((str(model.count(KILLS)), ""),) if model.is_a(SPYRER) else ()),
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
            *dict.fromkeys([*model.tags, *(tag for each in effects for tag in each.subtypes)]),
            *(mark.name for mark in model.marked(SPECIALISATION)),
        ),
        status=model.status,
        badges=tuple(badges) if model.active else (),
        stats=tuple(_cell(model, stat, effects) for stat in book.stats),
        progress=_progress(model.count(XP), book),
        panels=tuple(panel for panel in panels if panel.entries),
        value=value(model, gang),
        weapons=weapons,
    )


def panels(gang: Crew, book: Book) -> list[Panel]:
    shown = [
        Panel("Territories", tuple((t.name, held_by(gang, t.name, book).worth) for t in gang.held)),
        Panel("Stash", counted(map(_stashed, gang.stash))),
        Panel("Gang Tactics", _marks(gang.marked(TACTIC))),
    ]
    chosen = [(m.name, m.kind) for kind in (AFFILIATION, RANKING) for m in gang.marked(kind)]
    if held := (*chosen, *_marks(gang.marked(FAVOUR))):
        shown.append(Panel("Allegiance", held))
    if allowance := gang.count(ALLOWANCE):
        shown.append(
            Panel("Downtime credits", ((f"{allowance} to spend", "before the next battle"),))
        )
    if offers := gang.marked(OFFER):
        shown.append(Panel("Boons to use", _marks(offers)))
    if len(leaders := [model for model in gang.roster if model.is_a(LEADER)]) > 1:
        fix = "change Subtypes by hand"
        shown.insert(0, Panel("Only one may lead", tuple((m.name, fix) for m in leaders)))
    if rules := book.list_of(gang).rules:
        shown.append(Panel("Gang rules", _names(rules)))
    if by_hand := book.list_of(gang).by_hand:
        shown.append(Panel("Not run by the app", _names(by_hand)))
    if debt := gang.count(DEBT):
        shown.append(Panel("Debt", (("Owed", f"{debt} credits, repaid from income"),)))
    return shown


def _cell(model: Fighter, stat: Stat, effects: Sequence[Wargear]) -> StatCell:
    base, steps = model.stats[stat.key], model.steps(stat.key)
    steps += sum(each.steps.get(stat.key, 0) for each in effects)
    if stat.key == "M" and (ridden := max((each.move for each in effects), default=0)):
        steps = ridden - base
    return StatCell(stat.key, stat.shown(stat.improved(base, steps)), stat.change(base, steps))


def _unarmed(model: Fighter, weapons: Sequence[Weapon]) -> list[str]:
    """A Fighter who has guns, and nothing to use in close combat, has a hand weapon."""
    traits = {trait for weapon in weapons for line in weapon.profiles for trait in line.traits}
    is_needed = model.is_a(FIGHTER) and weapons and traits.isdisjoint({"Melee", "Light"})
    return ["Hand weapon"] if is_needed else []


def _names(names: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return counted((name, "") for name in names)


def _stashed(item: Item) -> tuple[str, str]:
    hosts = (mark.name for mark in item.marked(FITTED))
    return item.name, " · ".join([f"{item.value} credits", *hosts])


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
