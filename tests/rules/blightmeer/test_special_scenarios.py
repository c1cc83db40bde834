from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from rules.blightmeer import GAME
from rules.engine.draft import can_seat
from rules.engine.refusal import Refusal
from rules.site.pairings import rounds_for
from tests.rules.blightmeer.campaigns import drafted
from tests.rules.blightmeer.table import BOOK
from tests.rules.blightmeer.warbands import peer
from tests.rules.fallout_factions.table import refused

SPECIALS = GAME.specials
FACTIONS = ("Law", "Chaos", "Underworld")
# Players: A, B and C, then A vs B, B vs C, C vs A and All Factions, then the total of matches.
PRINTED_ROWS = {
    2: (1, 1, 0, 1, 0, 0, 0, 1),
    3: (1, 1, 1, 0, 0, 0, 1, 1),
    4: (2, 1, 1, 1, 0, 1, 0, 2),
    5: (2, 2, 1, 1, 0, 0, 1, 2),
    6: (2, 2, 2, 1, 1, 1, 0, 3),
    8: (3, 3, 2, 2, 1, 1, 0, 4),
}
PRINTED_SEVEN = (1, 1, 0, 1)
FURTHER_ROWS = {
    7: (3, 2, 2, 1, 0, 1, 1, 3),
    9: (3, 3, 3, 1, 1, 1, 1, 4),
    10: (4, 3, 3, 2, 1, 2, 0, 5),
    11: (4, 4, 3, 2, 1, 1, 1, 5),
    12: (4, 4, 4, 2, 2, 2, 0, 6),
    13: (5, 4, 4, 2, 1, 2, 1, 6),
    14: (5, 5, 4, 3, 2, 2, 0, 7),
    15: (5, 5, 5, 2, 2, 2, 1, 7),
    16: (6, 5, 5, 3, 2, 3, 0, 8),
    17: (6, 6, 5, 3, 2, 2, 1, 8),
    18: (6, 6, 6, 3, 3, 3, 0, 9),
    19: (7, 6, 6, 3, 2, 3, 1, 9),
    20: (7, 7, 6, 4, 3, 3, 0, 10),
    21: (7, 7, 7, 3, 3, 3, 1, 10),
    22: (8, 7, 7, 4, 3, 4, 0, 11),
    23: (8, 8, 7, 4, 3, 3, 1, 11),
    24: (8, 8, 8, 4, 4, 4, 0, 12),
    25: (9, 8, 8, 4, 3, 4, 1, 12),
    26: (9, 9, 8, 5, 4, 4, 0, 13),
    27: (9, 9, 9, 4, 4, 4, 1, 13),
    28: (10, 9, 9, 5, 4, 5, 0, 14),
    29: (10, 10, 9, 5, 4, 4, 1, 14),
    30: (10, 10, 10, 5, 5, 5, 0, 15),
}


def sizes(*counts):
    return dict(zip(FACTIONS, counts, strict=True))


def players(count):
    return [peer(f"P{n}", FACTIONS[n % 3]) for n in range(count)]


def required_for(count):
    return SPECIALS.required(Counter(player.faction for player in players(count)))


def matches(counts):
    return [kind for kind, n in zip(SPECIALS.kinds, counts, strict=True) for _ in range(n)]


def test_special_scenarios_come_in_four_types():
    assert {kind.key: kind.factions for kind in SPECIALS.kinds} == {
        "law_vs_chaos": ("Law", "Chaos"),
        "chaos_vs_underworld": ("Chaos", "Underworld"),
        "underworld_vs_law": ("Underworld", "Law"),
        "all_factions": FACTIONS,
    }
    assert [faction.key for faction in GAME.factions(BOOK)] == [*FACTIONS]


def test_one_scenario_of_each_type_is_known():
    known = SPECIALS.scenarios(BOOK)

    assert [each.name for each in known] == [
        "The Blight",
        "Coup",
        "Jailbreak",
        "Secure the Artifact",
    ]
    assert [each.kind for each in known] == [kind.key for kind in SPECIALS.kinds]


@pytest.mark.parametrize(("total", "row"), sorted((PRINTED_ROWS | FURTHER_ROWS).items()))
def test_each_row_holds_whichever_faction_is_a_b_or_c(total, row):
    key_of = {frozenset(kind.factions): kind.key for kind in SPECIALS.kinds}
    assert sum(row[:3]) == total
    for a, b, c in permutations(FACTIONS):
        needed = SPECIALS.required({a: row[0], b: row[1], c: row[2]}).matches
        games = [needed[key_of[frozenset(seats)]] for seats in ((a, b), (b, c), (c, a), FACTIONS)]

        assert (*games, sum(needed.values())) == row[3:]


def test_five_player_example():
    needed = SPECIALS.required(sizes(1, 2, 2))

    assert needed.matches == {
        "law_vs_chaos": 0,
        "chaos_vs_underworld": 1,
        "underworld_vs_law": 0,
        "all_factions": 1,
    }
    assert "A is Chaos (2), B is Underworld (2), C is Law (1)" in needed.notes[0]
    assert needed.notes[1] == "5 players use the table's row for 5."


def test_ten_player_example_combines_the_rows_for_six_and_four():
    needed = required_for(10)

    assert list(needed.matches.values()) == [2, 1, 2, 0]
    assert needed.notes[1] == "10 players use 1 group of six and the table's row for 4."


def test_standard_six_player_example_has_specials_in_rounds_6_and_12_and_needs_two_of_each_duel():
    first, second = blocks = rounds_for(SPECIALS.lengths(6, BOOK)["Standard"], 6)

    assert (first + 1, first + second + 2) == (6, 12)
    assert [n * len(blocks) for n in required_for(6).matches.values()] == [2, 2, 2, 0]


def test_the_printed_row_for_seven_cannot_be_seated():
    assert not can_seat(players(7), matches(PRINTED_SEVEN))
    assert can_seat(players(7), matches(required_for(7).matches.values()))


def test_notes_say_where_we_differ_from_the_book_and_nowhere_else():
    notes = {n: " ".join(required_for(n).notes) for n in range(2, 41)}

    assert [n for n in notes if "differ from the book" in notes[n]] == [7, 13, 19, 25, 31, 37]
    assert [n for n in notes if "no row for 1" in notes[n]] == [13, 19, 25, 31, 37]
    assert "2 groups of six and the table's row for 7" in notes[19]
    assert "12 players use 2 groups of six." in notes[12]


def test_any_sizes_are_seated_unless_one_faction_outnumbers_the_rest():
    for counts in product(range(7), repeat=3):
        group = [peer("P", faction) for faction, n in sizes(*counts).items() for _ in range(n)]
        try:
            seated = can_seat(group, matches(SPECIALS.required(sizes(*counts)).matches.values()))
        except Refusal:
            seated = None
        assert seated is (None if sum(counts) < 2 or 2 * max(counts) > sum(counts) else True)


@pytest.mark.parametrize(
    ("counts", "reason"),
    [
        ((0, 0, 0), "at least 2 players"),
        ((1, 0, 0), "at least 2 players"),
        ((3, -1, 2), "fewer than 0"),
        ((1, 4, 1), "Chaos has more players than the other two together.*by hand"),
    ],
)
def test_sizes_that_cannot_be_seated_are_explained(counts, reason):
    with refused(reason):
        SPECIALS.required(sizes(*counts))


def test_factions_start_within_one_player_of_each_other():
    assert SPECIALS.uneven(sizes(2, 1, 1)) == SPECIALS.uneven({"Law": 1, "Chaos": 1}) == ""
    assert "from Law to Underworld" in SPECIALS.uneven({"Law": 2, "Chaos": 1})
    assert "covers only Factions within one" in SPECIALS.required(sizes(3, 2, 1)).notes[1]


@pytest.mark.parametrize("count", range(2, 41))
def test_any_order_of_legal_picks_seats_everyone_exactly_once(count):
    chance = Random(count)
    for _ in range(15):
        tables = drafted(chance.sample(players(count), count), chance)

        assert Counter(p for _, seats in tables for p in seats) == Counter(players(count))
        assert all(sorted(p.faction for p in seats) == sorted(k.factions) for k, seats in tables)


@pytest.mark.parametrize(
    ("count", "short", "standard", "long"),
    [
        (3, (4, 2), (6, 4), (6, 6, 4)),
        *((n, (3, 3), (6, 6), (6, 6, 6)) for n in (2, 4, 7)),
        (5, (4, 4), (6, 6), (6, 6, 4)),
        (6, (3, 2), (5, 5), (5, 5, 5)),
        *((n, (4, 3), (7, 4), (7, 7, 4)) for n in (8, 9, 40)),
    ],
)
def test_campaign_lengths(count, short, standard, long):
    assert SPECIALS.lengths(count, BOOK) == {"Short": short, "Standard": standard, "Long": long}
    assert len(long) == SPECIALS.most_rounds == 3


@pytest.mark.parametrize(
    ("count", "each"), [(2, 2), (3, 2), (4, 3), (6, 3), (8, 4), (13, 5), (40, 5)]
)
def test_each_faction_draws_an_agent_for_every_three_players_and_one_more(count, each):
    book = GAME.rulebook(SPECIALS.opening_rules(count, BOOK, Random(count)))

    for faction in book.factions.values():
        assert sum(agent.in_campaign for agent in faction.agents.values()) == each
    assert sum(p.cost for p in book.prices() if p.path[-1] == "in_campaign") == 3 * each


def four(ann, abe, bea, cal):
    law = [peer("Ann", "Law", ann), peer("Abe", "Law", abe)]
    return [*law, peer("Bea", "Chaos", bea), peer("Cal", "Underworld", cal)]


def test_four_player_rule_lets_one_ahead_of_both_of_faction_a_choose_between_them():
    assert "Bea has more wins than both Law" in SPECIALS.draft_note(four(2, 1, 3, 0))
    assert "Cal has more wins" in SPECIALS.draft_note(four(0, 1, 2, 3))


def test_four_player_rule_needs_more_wins_than_both_and_exactly_four_players():
    assert SPECIALS.draft_note(four(3, 1, 3, 2)) == ""
    assert SPECIALS.draft_note([*players(9), peer("Top", "Chaos", 9)]) == ""
