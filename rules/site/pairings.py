"""Round-robin pairings."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, cycle, pairwise
from typing import TypeVar

T = TypeVar("T")


def round_robin(players: Sequence[T]) -> Iterator[list[tuple[T, T]]]:
    """Yield rounds without end, by the circle method.

    Everyone meets everyone once before any rematch, and in an odd group each has one bye before
    any has two. No pair meets twice running, unless there are only two players.
    """
    seats: list[T | None] = [None] * (len(players) % 2)
    seats += players
    fixed, *ring = seats
    for turn in cycle(range(len(ring))):
        circle = [fixed, *ring[turn:], *ring[:turn]]
        pairs = ((circle[n], circle[-1 - n]) for n in range(len(circle) // 2))
        yield [(a, b) for a, b in pairs if a is not None and b is not None]


def rounds_for(games: Sequence[int], players: int) -> list[int]:
    """The rounds in each block, given each player's games in it. Byes make for more rounds."""
    if players % 2 == 0:
        return list(games)
    so_far = [total * players // (players - 1) for total in accumulate(games, initial=0)]
    return [after - before for before, after in pairwise(so_far)]
