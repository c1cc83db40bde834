"""A crew as the rules see it: frozen values with no database behind them."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, Literal

from pydantic import TypeAdapter

from rules.engine.refusal import Refusal

CONDITION = "condition"
"""The kind of mark that shows as a badge, such as In Recovery."""
MERCENARY = "mercenary"
"""The kind of mark on a fighter who is hired for one battle, and on the gear that they brought."""


class CrewStatus(StrEnum):
    FOUNDING = "founding"
    ACTIVE = "active"
    DISSOLVED = "dissolved"
    RETIRED = "retired"
    WITHDRAWN = "withdrawn"


IN_PLAY = (CrewStatus.FOUNDING, CrewStatus.ACTIVE)


class FighterStatus(StrEnum):
    ACTIVE = "active"
    STASHED = "stashed"
    DEAD = "dead"
    RETIRED = "retired"
    LOST = "lost"


@dataclass(frozen=True, kw_only=True)
class Mark:
    """Something written on a card: an injury, a skill, a condition, an order for later.

    One that `passes` ends by itself, so undoing it later conflicts with nothing. The end of a
    `quiet` one, such as an errand that has been run, goes unmentioned.
    """

    id: str
    kind: str
    name: str
    text: str = ""
    steps: dict[str, int] = field(default_factory=dict)
    value: int = 0
    passes: bool = False
    quiet: bool = False
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Marked:
    id: str
    name: str
    marks: tuple[Mark, ...] = ()

    def marked(self, kind: str, name: str = "") -> list[Mark]:
        """Names are often typed, so their case does not matter."""
        of_kind = [mark for mark in self.marks if mark.kind == kind]
        return [m for m in of_kind if m.name.casefold() == name.casefold()] if name else of_kind


@dataclass(frozen=True, kw_only=True)
class Counted(Marked):
    counters: dict[str, int] = field(default_factory=dict)

    def count(self, counter: str) -> int:
        return self.counters.get(counter, 0)


@dataclass(frozen=True, kw_only=True)
class Fighter(Counted):
    type: Literal["fighter"] = "fighter"
    position: int
    profile: str
    kind: str
    tags: tuple[str, ...] = ()
    cost: int
    stats: dict[str, int]
    status: str = FighterStatus.ACTIVE
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def active(self) -> bool:
        return self.status == FighterStatus.ACTIVE

    @property
    def is_mercenary(self) -> bool:
        return bool(self.marked(MERCENARY))

    def is_a(self, *names: str) -> bool:
        return self.kind in names or any(tag in names for tag in self.tags)

    def steps(self, stat: str) -> int:
        return sum(mark.steps.get(stat, 0) for mark in self.marks)


@dataclass(frozen=True, kw_only=True)
class Item(Marked):
    """Gear. With no `holder` it is in the stash; with no `sets` it is on every card."""

    type: Literal["item"] = "item"
    category: str = ""
    value: int
    slots: int = 0
    holder: str | None = None
    sets: tuple[str, ...] = ()
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Holding:
    """Ground that one crew at a time can hold. A `fixed` one is never staked."""

    type: Literal["holding"] = "holding"
    id: str
    name: str
    fixed: bool = False


@dataclass(frozen=True, kw_only=True)
class Crew(Counted):
    faction: str
    status: str = CrewStatus.FOUNDING
    fighters: dict[str, Fighter] = field(default_factory=dict)
    items: dict[str, Item] = field(default_factory=dict)
    holdings: dict[str, Holding] = field(default_factory=dict)

    @property
    def next_position(self) -> int:
        return 1 + max((fighter.position for fighter in self.fighters.values()), default=0)

    @property
    def everyone(self) -> list[Fighter]:
        """All who ever joined, in the order they did."""
        return sorted(self.fighters.values(), key=lambda fighter: (fighter.position, fighter.id))

    @property
    def roster(self) -> list[Fighter]:
        return [fighter for fighter in self.everyone if fighter.active]

    @property
    def stash(self) -> list[Item]:
        return self.gear(None)

    @property
    def held(self) -> list[Holding]:
        return sorted(self.holdings.values(), key=lambda h: (not h.fixed, h.name, h.id))

    def gear(self, holder: str | None) -> list[Item]:
        return list(self._gear.get(holder, ()))

    @cached_property
    def _gear(self) -> dict[str | None, list[Item]]:
        held: dict[str | None, list[Item]] = {}
        for item in sorted(self.items.values(), key=lambda i: (-i.slots, i.name, i.id)):
            held.setdefault(item.holder, []).append(item)
        return held

    def fighter(self, fighter_id: str) -> Fighter:
        fighter = self.fighters.get(fighter_id)
        if not fighter or not fighter.active:
            raise Refusal(f"{fighter.name if fighter else 'That model'} is not on the roster.")
        return fighter

    def item(self, item_id: str) -> Item:
        if item_id not in self.items:
            raise Refusal(f"{self.name} no longer has that item.")
        return self.items[item_id]


CREW = TypeAdapter(Crew)
MARKS = TypeAdapter(tuple[Mark, ...])
