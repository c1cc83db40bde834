"""How a game shows a crew: plain values, ready for a page or the API."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from rules.engine.armoury import Armoury, Reminder, Weapon


@dataclass(frozen=True)
class Total:
    """A figure and the sum behind it. A `minor` one is kept for the standings alone."""

    label: str
    parts: tuple[tuple[str, int], ...]
    minor: bool = False

    @classmethod
    def plain(cls, label: str, value: int, *, minor: bool = False) -> Self:
        """One with no sum behind it."""
        return cls(label, ((label, value),), minor)

    @property
    def value(self) -> int:
        return sum(amount for _, amount in self.parts)


@dataclass(frozen=True)
class StatCell:
    """`change` is "better" or "worse" where the stat differs from the profile's."""

    key: str
    text: str
    change: str = ""


@dataclass(frozen=True)
class Progress:
    """The way from one rank to the next."""

    label: str
    done: int
    needed: int


@dataclass(frozen=True)
class Panel:
    """A titled list, such as a fighter's skills. Each entry is a name and a remark.

    One that `is_set` is an equipment set, of which a fighter takes one into a battle.
    One that `is_gear` lists things that may also be among the card's weapons.
    """

    title: str
    entries: tuple[tuple[str, str], ...]
    is_set: bool = False
    is_gear: bool = False

    @property
    def listed(self) -> str:
        return ", ".join(f"{name} ({remark})" if remark else name for name, remark in self.entries)


def counted(entries: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """A panel's entries, with repeats gathered into one."""
    return tuple(
        (name if count == 1 else f"{name} ×{count}", remark)
        for (name, remark), count in Counter(entries).items()
    )


@dataclass(frozen=True)
class Card:
    id: str
    name: str
    profile: str
    tags: tuple[str, ...]
    status: str
    badges: tuple[str, ...]
    stats: tuple[StatCell, ...]
    progress: Progress | None
    panels: tuple[Panel, ...]
    value: Total
    weapons: tuple[Weapon, ...] = ()
    reminders: tuple[Reminder, ...] = ()

    def explained(self, armoury: Armoury) -> "Card":
        """With a reminder for whatever it names."""
        entries = (name for panel in self.beside_weapons for name, _ in panel.entries)
        names = [*self.tags, *self.badges, *entries]
        return replace(self, reminders=armoury.reminders(self.weapons, names))

    @property
    def beside_weapons(self) -> list[Panel]:
        """The panels, less what the table of weapons shows."""
        shown = {name for weapon in self.weapons for name in (weapon.name, *weapon.fitted)}

        def rest(panel: Panel) -> Panel:
            kept = (each for each in panel.entries if each[0].partition(" ×")[0] not in shown)
            return replace(panel, entries=tuple(kept)) if panel.is_gear else panel

        return [panel for panel in map(rest, self.panels) if panel.entries]

    @property
    def more_tags(self) -> list[str]:
        return [tag for tag in self.tags if tag != self.profile]

    @property
    def described(self) -> str:
        """The profile, then whatever the tags add to it."""
        more = ", ".join(self.more_tags)
        return f"{self.profile} · {more}" if more else self.profile

    def by_set(self) -> list["Card"]:
        """The cards that go on the table: one for each equipment set, or else just this one."""
        return [
            replace(
                self,
                panels=tuple(p for p in self.panels if p is kept or not p.is_set),
                weapons=tuple(w for w in self.weapons if not w.sets or kept.title in w.sets),
            )
            for kept in self.panels
            if kept.is_set
        ] or [self]


@dataclass(frozen=True)
class Catalogue:
    """One faction's page in the reference. `by_hand` are its rules that the site does not run."""

    name: str
    cards: Sequence[Card]
    panels: Sequence[Panel] = ()
    by_hand: Sequence[str] = ()
