"""The numbers a crew and its fighters keep, and the floors under them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.engine.crew import Counted, Crew


@dataclass(frozen=True)
class Counter:
    """`debt` names the counter that takes up a shortfall when a correction breaks the floor.

    A `working` counter is the rules' own bookkeeping, which summaries leave out. An `echo` counts
    deeds that other lines tell of, so a story mentions it only when it moves for its own reason.
    """

    key: str
    label: str
    on_fighters: bool = False
    floor: int = 0
    debt: str = ""
    working: bool = False
    echo: bool = False

    def counted(self, amount: int) -> str:
        return f"{amount} {self.label.removesuffix('s') if abs(amount) == 1 else self.label}"

    def moved(self, by: int) -> str:
        return f"{'+' * (by >= 0)}{self.counted(by)}"


@dataclass(frozen=True)
class Shortfall:
    subject: Counted
    counter: Counter
    had: int
    left: int

    @property
    def amount(self) -> int:
        return min(self.counter.floor, self.had) - self.left

    def __str__(self) -> str:
        name, label = self.subject.name, self.counter.label
        if self.counter.floor:
            return f"{name} cannot go below {self.counter.floor} {label}."
        return f"Not enough {label}: that takes {self.had - self.left} and {name} has {self.had}."


def shortfalls(before: Crew, after: Crew, counters: Mapping[str, Counter]) -> Iterator[Shortfall]:
    """Find every counter that has fallen through its floor."""
    pairs: list[tuple[Counted, Counted]] = [(before, after)]
    pairs += [(f, after.fighters[f.id]) for f in before.fighters.values() if f.id in after.fighters]
    for old, new in pairs:
        if old.counters is new.counters:
            continue
        for key in sorted(old.counters.keys() | new.counters.keys()):
            if new.count(key) < min(counters[key].floor, old.count(key)):
                yield Shortfall(new, counters[key], had=old.count(key), left=new.count(key))
