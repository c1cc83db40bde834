from collections import Counter
from itertools import combinations
from random import Random

import pytest

from rules.site.seating import Player, best_to_join, seat


def a_club(chance, size):
    players = [Player(f"p{n}", chance.randrange(900, 1600, 5)) for n in range(size)]
    pairs = map(frozenset, combinations((player.id for player in players), 2))
    density = chance.random()
    return players, Counter({p: chance.randint(1, 3) for p in pairs if chance.random() < density})


def every_seating(ids, odd_table):
    """All ways to seat them in pairs, with one table of `odd_table` players if they are odd."""
    if len(ids) % 2:
        for table in combinations(ids, odd_table):
            rest = [each for each in ids if each not in table]
            yield from ([table, *pairs] for pairs in every_seating(rest, odd_table))
    elif ids:
        for other in ids[1:]:
            rest = [each for each in ids[1:] if each != other]
            yield from ([(ids[0], other), *pairs] for pairs in every_seating(rest, odd_table))
    else:
        yield []


def badness(tables, players, meetings):
    rating = {player.id: player.rating for player in players}
    pairs = [pair for table in tables for pair in combinations(table, 2)]
    met = [meetings[frozenset(pair)] for pair in pairs]
    return sum(met), sum(map(bool, met)), sum(abs(rating[a] - rating[b]) for a, b in pairs)


@pytest.mark.parametrize("three_way", [False, True])
def test_everyone_is_seated_once_with_no_rematch_that_could_be_avoided(three_way):
    for seed in range(120):
        chance = Random(seed)
        players, meetings = a_club(chance, chance.randint(2, 9))
        ids = [player.id for player in players]

        found = seat(players, meetings, three_way=three_way)

        seated = [each for table in found.tables for each in table]
        assert sorted(seated + found.sitting_out) == ids, seed
        assert len(found.sitting_out) == (0 if three_way else len(ids) % 2), seed
        ways = every_seating(ids, 3 if three_way else 1)
        best = min(badness(tables, players, meetings) for tables in ways)
        assert badness(found.tables, players, meetings) == best, seed


@pytest.mark.parametrize("three_way", [False, True])
def test_byes_and_three_way_games_go_round(three_way):
    meetings, turns = Counter(), Counter()
    for _ in range(14):
        players = [Player(k, ord(k), byes=turns[k], three_ways=turns[k]) for k in "abcdefg"]
        found = seat(players, meetings, three_way=three_way)
        turns.update(found.sitting_out + [k for t in found.tables if len(t) == 3 for k in t])
        meetings.update(frozenset(pair) for t in found.tables for pair in combinations(t, 2))

        assert max(turns.values()) - min(turns[key] for key in "abcdefg") <= 1


def test_an_agreed_game_stands_even_as_a_rematch_unless_one_of_them_is_away():
    players = [Player(key, 1000) for key in "abcd"]
    meetings = Counter({frozenset("ab"): 5})

    found = seat(players, meetings, [("a", "z"), ("a", "b"), ("b", "c")])

    assert found.tables == [("a", "b"), ("c", "d")]


def test_team_mates_are_kept_apart():
    players = [Player("a", 1, "Law"), Player("b", 2, "Law"), Player("c", 900), Player("d", 901)]

    assert ("a", "b") not in seat(players, Counter()).tables


def test_a_latecomer_joins_those_whom_they_have_met_least():
    a, b, c, d, late = (Player(key, 1000) for key in "abcde")

    assert best_to_join(late, {1: [a, b], 2: [c, d]}, Counter({frozenset("ae"): 1})) == 2
