"""Round-robin pairings."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, combinations, cycle, pairwise
from typing import TypeVar

T = TypeVar("T")
# How often each two have played each other, by their ids.
Meetings = Counter[frozenset[str]]


def cheapest_matching(costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many of these pairs as share nobody, at the least cost in all. The lower comes first."""
    import networkx  # It is large, and most processes never pair anyone.

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((a, b, cost) for (a, b), cost in costs.items())
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))


def next_round(
    games_left: Mapping[str, int], meetings: Meetings, most_meetings: int
) -> list[tuple[str, str]]:
    """Pair those who have met least, seating first whoever has the most games left to play."""
    players = [key for key, left in games_left.items() if left > 0]
    scale = 2 * sum(games_left[key] for key in players)
    costs = {
        (a, b): met * scale - games_left[players[a]] - games_left[players[b]]
        for a, b in combinations(range(len(players)), 2)
        if (met := meetings[frozenset((players[a], players[b]))]) < most_meetings
    }
    return [(players[a], players[b]) for a, b in cheapest_matching(costs)]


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
