"""Weapon profiles and reminders: as a rulebook keeps them, and as a card shows them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

TRAITS = "Traits"
Figure = Annotated[str, Field(max_length=12)]


class WeaponLine(BaseModel):
    """One line of a weapon, kept under "Lasgun" or "Shotgun: solid ammo".

    A game adds a `Figure` for each column, with the column's heading as its title.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    traits: tuple[str, ...] = ()

    def stats(self) -> dict[str, str]:
        fields = type(self).model_fields.items()
        return {each.title or key: getattr(self, key) for key, each in fields if key != "traits"}


@dataclass(frozen=True)
class WeaponProfile:
    name: str
    stats: dict[str, str]
    traits: tuple[str, ...]

    @property
    def terms(self) -> tuple[str, ...]:
        """Its traits, and any words among its figures, such as a critical effect."""
        parts = (part for figure in self.stats.values() for part in figure.split(", "))
        return (*self.traits, *(part for part in parts if part[:3].isalpha() and part[2:]))

    def changed(self, stats: Mapping[str, str], traits: Iterable[str] = ()) -> "WeaponProfile":
        """A new trait takes the place of its namesake, as Rapid Fire (3) does of Rapid Fire (2)."""
        by_name = {bare(trait): trait for trait in (*self.traits, *traits)}
        return replace(self, stats=self.stats | dict(stats), traits=tuple(by_name.values()))


@dataclass(frozen=True)
class Weapon:
    """One with no `profiles` is not in the rulebook. `fitted` names what is attached to it."""

    key: str
    name: str
    profiles: tuple[WeaponProfile, ...]
    fitted: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reminder:
    kind: str
    name: str
    text: str


@lru_cache(maxsize=4096)
def bare(name: str) -> str:
    """A name without its figure or its count: "Blast" of `Blast (3")`."""
    return re.sub(r" ?\(.*\)$| ×\d+$", "", name)


class Armoury:
    """Finds a rulebook's weapons and reminders by the names that cards carry, in any case.

    An item has the lines that go by its name, less those that are `sold_apart`. `bundles` give the
    lines of any other.
    """

    def __init__(
        self,
        lines: Mapping[str, WeaponLine],
        reminders: Mapping[str, Mapping[str, str]],
        bundles: Mapping[str, Sequence[str]],
        sold_apart: Collection[str],
    ) -> None:
        self._named: dict[str, list[WeaponProfile]] = defaultdict(list)
        self._of_item: dict[str, list[WeaponProfile]] = defaultdict(list)
        profiles = {}
        for key, line in lines.items():
            weapon, _, name = key.partition(": ")
            profiles[key] = profile = WeaponProfile(name, line.stats(), line.traits)
            self._named[weapon].append(profile)
            for item in {key} if key in sold_apart else {key, weapon}:
                self._of_item[item.casefold()].append(profile)
        for item, keys in bundles.items():
            self._of_item[item.casefold()] = [
                replace(profiles[key], name=profiles[key].name or key) for key in keys
            ]
        self._reminders: dict[str, dict[str, str]] = {
            kind: {bare(name).casefold(): text for name, text in texts.items()}
            | {name.casefold(): text for name, text in texts.items()}
            for kind, texts in reminders.items()
        }

    def weapons(self) -> list[Weapon]:
        return [Weapon(name, name, tuple(lines)) for name, lines in sorted(self._named.items())]

    def weapon(self, item: str) -> Weapon:
        return Weapon(item, item, tuple(self._of_item.get(item.casefold(), ())))

    def reminder(self, name: str, *kinds: str) -> Reminder | None:
        """Of the first of `kinds` that has one. With none given, of any kind but a trait."""
        for kind in kinds or [kind for kind in self._reminders if kind != TRAITS]:
            texts = self._reminders.get(kind, {})
            if text := texts.get(name.casefold()) or texts.get(bare(name).casefold()):
                return Reminder(kind, name, text)
        return None

    def reminders(self, weapons: Sequence[Weapon], names: Iterable[str]) -> tuple[Reminder, ...]:
        """For the traits of some weapons, for what is fitted to them, and for some other names."""
        traits = {term: None for w in weapons for line in w.profiles for term in line.terms}
        others = dict.fromkeys((*(n for w in weapons for n in w.fitted), *names))
        found = [*(self.reminder(each, TRAITS) for each in traits), *map(self.reminder, others)]
        return tuple(filter(None, found))
