"""One tap on a club night: seating 64 crews, or 63, late in a season."""

from collections import Counter
from itertools import combinations
from random import Random
from timeit import repeat

from benchmarks.sites import print_row
from rules.site.seating import Player, seat

NIGHTS_SO_FAR = 20


def slowest(size: int, three_way: bool) -> float:
    """Of five runs, in milliseconds."""
    chance, meetings = Random(size), Counter[frozenset[str]]()
    players = [Player(str(n), chance.randrange(900, 2000, 5)) for n in range(size)]
    for _ in range(NIGHTS_SO_FAR):
        tables = seat(players, meetings).tables
        meetings.update(frozenset(pair) for table in tables for pair in combinations(table, 2))
    return 1000 * max(repeat(lambda: seat(players, meetings, three_way=three_way), number=1))


def main() -> None:
    print_row("Crews", "Odd one out", "Slowest ms")
    print_row(*["---"] * 3)
    for size, odd in ((64, "None"), (63, "A bye"), (63, "A three-way game")):
        print_row(size, odd, f"{slowest(size, three_way='three' in odd):.0f}")
