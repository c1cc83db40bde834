from collections import Counter
from itertools import combinations, islice, pairwise

import pytest

from rules.site.pairings import round_robin, rounds_for


def rounds(players, cycles=1):
    played = islice(round_robin(range(players)), cycles * (players - 1 + players % 2))
    return [[tuple(sorted(pair)) for pair in pairs] for pairs in played]


@pytest.mark.parametrize("players", range(2, 21))
def test_everyone_meets_once_before_any_rematch(players):
    met = [pair for pairs in rounds(players) for pair in pairs]

    assert sorted(met) == list(combinations(range(players), 2))


def test_a_round_seats_everyone_once_but_for_one_bye():
    for players in range(2, 21):
        for pairs in rounds(players):
            assert len({player for pair in pairs for player in pair}) == 2 * len(pairs)
            assert len(pairs) == players // 2


@pytest.mark.parametrize("players", [3, 5, 7, 9, 13])
def test_nobody_has_a_second_bye_before_everyone_has_had_one(players):
    byes = Counter(dict.fromkeys(range(players), 0))
    for pairs in rounds(players, cycles=3):
        byes.update(set(range(players)).difference(*pairs))

        assert max(byes.values()) - min(byes.values()) <= 1


def test_no_pair_meets_twice_running():
    for players in range(3, 21):
        assert not any(set(a) & set(b) for a, b in pairwise(rounds(players, cycles=3)))


@pytest.mark.parametrize(
    ("games", "players", "expected"),
    [
        ([5, 5], 6, [5, 5]),
        ([3, 3], 2, [3, 3]),
        ([4, 2], 3, [6, 3]),
        ([4, 4], 5, [5, 5]),
        ([3, 3], 7, [3, 4]),
        ([6, 6, 6], 7, [7, 7, 7]),
        ([0], 5, [0]),
    ],
)
def test_byes_make_an_odd_groups_blocks_longer(games, players, expected):
    assert rounds_for(games, players) == expected
