"""A model's weapons as its card shows them. A mod changes a line by what its name says."""

import re
from dataclasses import replace
from functools import reduce

from rules.engine.armoury import Weapon, WeaponProfile, bare
from rules.engine.crew import Crew, Fighter
from rules.fallout_factions import sheet
from rules.fallout_factions.book import Book


def weapons_of(model: Fighter, crew: Crew, book: Book) -> tuple[Weapon, ...]:
    criticals, found = {bare(line.critical) for line in book.weapons.values()}, []
    for item in crew.gear(model.id):
        weapon, mods = book.armoury.weapon(item.name), tuple(sheet.mods(model, item))
        changes = [part for mod in mods for part in mod.split(", ")]
        lines = (
            reduce(lambda line, change: _modded(line, change, criticals), changes, each)
            for each in weapon.profiles
        )
        found.append(replace(weapon, profiles=tuple(lines), fitted=mods))
    return tuple(found)


def _modded(line: WeaponProfile, change: str, criticals: set[str]) -> WeaponProfile:
    word, _, rest = change.partition(" ")
    if word == "Range":
        return line.changed({"Range": re.sub(r'\d+"', lambda _: rest, line.stats["Range"])})
    if word == "Test":
        return line.changed({"Test": rest})
    if word.lower() == "no":
        return replace(line, traits=tuple(each for each in line.traits if each != rest))
    if bare(change) in criticals:
        others = (
            c for c in line.stats["Critical"].split(", ") if bare(c) not in ("-", bare(change))
        )
        return line.changed({"Critical": ", ".join([*others, change])})
    return line.changed({}, [change])
