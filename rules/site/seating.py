"""Who plays whom on a club night."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from rules.site.pairings import Meetings, cheapest_matching

# A three-way game is chosen by trying each in turn. This allows every one for up to 11 players.
EFFORT = 400_000
STEP = 10**12

Table = tuple[str, ...]


@dataclass(frozen=True)
class Player:
    """`byes` and `three_ways` count those of other nights."""

    id: str
    rating: int
    team: str = ""
    byes: int = 0
    three_ways: int = 0


@dataclass(frozen=True)
class Seating:
    tables: list[Table]
    sitting_out: list[str]


def seat(
    present: Sequence[Player],
    meetings: Meetings,
    agreed: Iterable[Table] = (),
    *,
    three_way: bool = False,
) -> Seating:
    """Seat everyone once. Games that are `agreed` come first, if all their players are free.

    With an odd number, the bye or the three-way game goes to whoever has had fewest. The rest keep
    team-mates apart, then have the fewest past meetings, and then the closest ratings.
    """
    free, tables = {player.id: player for player in present}, []
    for table in agreed:
        if all(key in free for key in table):
            tables.append(table)
            free = {key: player for key, player in free.items() if key not in table}
    players = list(free.values())
    if three_way and len(players) % 2 and len(players) > 1:
        found = _with_a_three_way(players, meetings)
    else:
        found = _in_pairs(players, meetings)
    tables += [tuple(player.id for player in table) for table in found]
    seated = {key for table in tables for key in table}
    return Seating(tables, [key for key in free if key not in seated])


def best_to_join(
    player: Player, tables: Mapping[int, Sequence[Player]], meetings: Meetings
) -> int | None:
    """The number of the table at which a latecomer should make a third."""

    def cost(number: int) -> tuple[int, int]:
        return _turns(tables[number]), _cost([player, *tables[number]], meetings)

    return min(tables, key=cost, default=None)


def _in_pairs(players: Sequence[Player], meetings: Meetings) -> list[tuple[Player, ...]]:
    places = range(len(players))
    costs = {(a, b): _cost([players[a], players[b]], meetings) for a, b in combinations(places, 2)}
    if len(players) % 2:
        fewest, bye = min(player.byes for player in players), len(players)
        costs |= {(n, bye): 0 for n in places if players[n].byes == fewest}
    pairs = cheapest_matching(costs)
    return [(players[a], players[b]) for a, b in pairs if b in places]


def _with_a_three_way(players: Sequence[Player], meetings: Meetings) -> list[tuple[Player, ...]]:
    third_fewest = sorted(player.three_ways for player in players)[2]
    due = [player for player in players if player.three_ways <= third_fewest]
    fewest = sum(sorted(player.three_ways for player in due)[:3])
    threes = (three for three in combinations(due, 3) if _turns(three) == fewest)
    likeliest = sorted(threes, key=lambda three: _cost(three, meetings))
    seatings = (
        [*_in_pairs([player for player in players if player not in three], meetings), three]
        for three in likeliest[: max(1, EFFORT // len(players) ** 3)]
    )
    return min(seatings, key=lambda tables: sum(_cost(table, meetings) for table in tables))


def _turns(players: Iterable[Player]) -> int:
    return sum(player.three_ways for player in players)


def _cost(table: Collection[Player], meetings: Meetings) -> int:
    """One number, in which each consideration outweighs any amount of those after it."""
    cost = 0
    for a, b in combinations(table, 2):
        are_mates, met = bool(a.team) and a.team == b.team, meetings[frozenset((a.id, b.id))]
        cost += ((are_mates * STEP + met) * STEP + bool(met)) * STEP + abs(a.rating - b.rating)
    return cost
