"""A model's weapons as its card shows them, changed by whatever is fitted to them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.engine.armoury import Weapon, WeaponProfile
from rules.engine.crew import Crew, Fighter, Item
from rules.necromunda import kit
from rules.necromunda.book import Book
from rules.necromunda.catalogue import Tuning
from rules.necromunda.terms import SKILL, TIER


def weapons_of(model: Fighter, gang: Crew, book: Book) -> tuple[Weapon, ...]:
    gear, fitted = gang.gear(model.id), kit.hosts(model.id, gang, book)
    bought, found = {item.name for item in gear}, []
    for item in (each for each in gear if each.id not in fitted):
        add_ons = [each for each in gear if fitted.get(each.id) == item.id]
        sets = tuple(f"Set {name}" for name in item.sets)
        found += [replace(w, sets=sets) for w in _of(item.name, add_ons, book, item.slots > 0)]
    own = [name for name in kit.built_in(model, gang, book) if name not in bought]
    for name in (*own, *(mark.name for mark in model.marked(SKILL))):
        found += _of(name, (), book)
    return tuple(_augmented(weapon, model, book) for weapon in found)


def _of(name: str, add_ons: Sequence[Item], book: Book, is_one: bool = False) -> Iterator[Weapon]:
    """Some kit that is no weapon itself, such as a mount, brings some."""
    effect, weapon = book.effect_of(name), book.armoury.weapon(name)
    effects = [book.effect_of(each.name) for each in add_ons]
    if effect.weapons:
        gone = {each.replaces for each in effects}
        for own in (*(n for n in effect.weapons if n not in gone), *(i.name for i in add_ons)):
            brought = book.armoury.weapon(own)
            yield replace(brought, profiles=_tuned(brought.profiles, [effect.tuning]))
        return
    lines = _tuned(weapon.profiles, [each.tuning for each in effects])
    for add_on in add_ons:
        extra = book.armoury.weapon(add_on.name).profiles
        lines += tuple(replace(line, name=line.name or add_on.name) for line in extra)
    if lines or is_one:
        yield replace(weapon, profiles=lines, fitted=tuple(each.name for each in add_ons))


def _augmented(weapon: Weapon, model: Fighter, book: Book) -> Weapon:
    reached = [mark.details["kit"] for mark in model.marked(TIER)]
    if not reached:
        return weapon

    def line_of(line: WeaponProfile) -> WeaponProfile:
        name = line.name if line.name in book.tiers else weapon.name
        return _tuned([line], book.tiers.get(name, ())[: reached.count(name)])[0]

    return replace(weapon, profiles=tuple(map(line_of, weapon.profiles)))


def _tuned(
    lines: Iterable[WeaponProfile], tunings: Iterable[Tuning | None]
) -> tuple[WeaponProfile, ...]:
    for tuning in filter(None, tunings):
        lines = [
            line.changed(
                {k: _better(k, line.stats[k], n) for k, n in tuning.better.items()} | tuning.sets,
                tuning.traits,
            )
            for line in lines
        ]
    return tuple(lines)


def _better(heading: str, figure: str, steps: int) -> str:
    """AP is better the lower it is, and a dash there is none. What is no number stays."""
    if heading == "AP":
        figure, steps = "0" if figure == "-" else figure, -steps
    return str(int(figure) + steps) if figure.removeprefix("-").isdecimal() else figure
