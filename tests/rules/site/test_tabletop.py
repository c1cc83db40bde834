from dataclasses import replace
from random import Random

import pytest

from rules.broken_contract import GAME
from rules.engine.cards import Total
from rules.engine.companion import Companion, Move, Said, Score, Tabletop, Wanted, winners
from rules.engine.fields import Count
from rules.engine.refusal import Conflict
from rules.site.tabletop import lay
from tests.rules.engine.toy import BAND
from tests.rules.tabletop import Table, refused


class Pot(Tabletop):
    coins: list[int] = []


def pot_moves(pot, book):
    def bet(hand, stake):
        pot.coins.append(stake)
        pot.coins.append(hand.roll("First", "D6"))
        pot.coins.append(hand.roll("Second", "2D6"))
        hand.say("The bet is made.")

    yield Move("bet", "Bet", bet, inputs=(Count("stake", "Stake", high=5, default=1),))
    yield Move("rob", "Rob", bet, barred="The pot is guarded")
    yield Move("sit", "Sit", bet, chosen=True)


POT = Companion(
    key="pot",
    name="Pot",
    text="",
    state_type=Pot,
    start=lambda book, crews, kit: Pot(),
    moves=pot_moves,
    progress=lambda pot, book: "",
)
FOUR = Said("First", "D6", (4,))


def bet(*thrown, **more):
    return lay(GAME, POT).play("bet", {}, Random(1), thrown, **more)


def test_a_move_waits_for_each_roll_in_turn_and_changes_nothing_until_the_last():
    assert bet().wanted == Wanted("First", "D6", count=1, highest=6)
    assert bet(FOUR).wanted == Wanted("Second", "2D6", count=2, highest=6)
    assert (bet(FOUR).stored["coins"], bet(FOUR).lines) == ([], [FOUR])


def test_a_finished_move_logs_its_rolls_and_its_words_in_order():
    second = Said("Second", "2D6", (5, 6))

    played = bet(FOUR, second)

    assert (played.wanted, played.stored["coins"]) == (None, [1, 4, 11])
    assert played.lines == [FOUR, second, Said("The bet is made.")]


def test_the_app_rolls_only_what_has_not_been_thrown_and_says_so():
    played = bet(FOUR, app_rolls=True)
    first, second, _ = played.lines

    assert (first, second.by_app, len(second.faces)) == (FOUR, True, 2)
    assert played.stored["coins"] == [1, 4, sum(second.faces)]


def test_a_move_leaves_the_scene_that_it_was_made_from_as_it_was():
    scene = lay(GAME, POT)

    scene.play("bet", {}, Random(1), app_rolls=True)

    assert scene.stored["coins"] == scene.state.coins == []


def test_a_move_that_is_not_open_is_a_conflict():
    with pytest.raises(Conflict):
        Table(GAME, POT).tap("fold")


@pytest.mark.parametrize(
    ("key", "values", "reason"),
    [
        ("rob", {}, "The pot is guarded."),
        ("sit", {}, "how things already stand"),
        ("bet", {"stake": 6}, "Stake must be a whole number from 0 to 5"),
        ("bet", {"bribe": 1}, "is not asked for here"),
        ("bet", [1], "Send each input's key with its value"),
    ],
)
def test_a_refused_move_says_why(key, values, reason):
    with refused(reason):
        lay(GAME, POT).play(key, values, Random(1))


@pytest.mark.parametrize("faces", [[], [3], [3, 3, 3], [0, 3], [3, 7]])
def test_typed_faces_must_fit_the_dice(faces):
    with refused("This roll takes 2 faces from 1 to 6"):
        Wanted("", "2D6", count=2, highest=6).clean(faces)


def test_a_d10s_zero_is_ten():
    assert Wanted("", "D10", count=1, highest=10).clean([0]) == (10,)


@pytest.mark.parametrize(
    ("points", "best"), [([2, 5], "b"), ([4, 1, 4], "ac"), ([-2, -1], "b"), ([], "")]
)
def test_everyone_on_the_top_score_wins(points, best):
    scores = [Score(Total("", (("", n),)), crew) for crew, n in zip("abc", points, strict=False)]

    assert [score.crew for score in winners(scores)] == list(best)


# House rules


def test_a_table_keeps_only_the_figures_that_it_changes():
    table = Table(GAME).tap("figures", turns=5).tap("figures", alarm_points=2)

    assert table.state.house_rules == {"numbers": {"turns": 5, "alarm_points": 2}}
    assert table.said == "House rules: For sounding the Alarm is 2."
    assert (table.scene.book.numbers.turns, Table(GAME).scene.book.numbers.turns) == (5, 8)


def test_a_figure_that_the_rulebook_cannot_take_is_refused():
    with refused("greater than or equal to 1"):
        Table(GAME).tap("figures", turns=0)


def test_a_figure_that_only_a_campaign_uses_is_not_asked_for():
    with refused("not asked for here"):
        Table(GAME).tap("figures", acts_in_episode=2)


def test_a_campaigns_table_takes_the_campaigns_figures_and_cannot_change_them():
    table = Table(GAME, crews=[replace(BAND, fighters={})], turns=5)

    assert table.scene.book.numbers.turns == 5
    assert "figures" not in table.moves
