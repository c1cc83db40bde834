"""Runs of games between the same two crews, such as a three-Act Episode."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

CrewT = TypeVar("CrewT")


@dataclass(frozen=True)
class Showing:
    """How one crew did in one game."""

    won: bool
    points: int


@dataclass(frozen=True)
class Run(Generic[CrewT]):
    crews: tuple[CrewT, ...]
    games: list[Mapping[CrewT, Showing]]
    length: int

    @property
    def is_over(self) -> bool:
        return len(self.games) == self.length

    def record(self, crew: CrewT) -> tuple[int, int]:
        """Games won, then points."""
        own = [game[crew] for game in self.games]
        return sum(each.won for each in own), sum(each.points for each in own)

    @property
    def winner(self) -> CrewT | None:
        first, second = sorted(self.crews, key=self.record, reverse=True)
        return first if self.is_over and self.record(first) > self.record(second) else None


def runs(games: Iterable[Mapping[CrewT, Showing]], length: int) -> list[Run[CrewT]]:
    """Gather two-sided games, oldest first, into runs of `length`, in the order they began."""
    found: list[Run[CrewT]] = []
    by_pair: dict[frozenset[CrewT], list[Run[CrewT]]] = defaultdict(list)
    for game in games:
        theirs = by_pair[frozenset(game)]
        if not theirs or theirs[-1].is_over:
            theirs.append(Run(tuple(game), [], length))
            found.append(theirs[-1])
        theirs[-1].games.append(game)
    return found
