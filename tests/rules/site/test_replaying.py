from dataclasses import replace

import pytest

from rules.engine.changes import Add, Adjust, DropMark, Edit, Remove
from rules.engine.deals import Deal
from rules.engine.fields import Option, options
from rules.engine.play import Roll
from rules.engine.refusal import Refusal
from rules.site.lenience import applied_leniently
from rules.site.replaying import replayed
from tests.rules.engine.toy import ADA, BAND, COUNTERS, SCAR, SWORD, sit_down

LUCK = Roll("luck", "Luck", "D6")


def replay(function, gold, struck=(), **answers):
    crew = replace(BAND, counters={"gold": gold, "fame": 2})
    playthrough = replace(sit_down(function), crew=crew, answers=answers, struck=struck)
    return replayed(playthrough, lambda roll: [6])[1]


def market(play):
    def buy(line_id, values):
        play.adjust("gold", -values["price"], "Bought")
        return "Bought"

    play.shop("market", "Market", [Deal("buy", "Buy", list, buy)])


@pytest.mark.parametrize(("gold", "left"), [(10, 0), (9, 2), (4, 2), (1, 1)])
def test_a_basket_keeps_each_line_that_can_still_be_paid_for(gold, left):
    orders = [{"id": str(n), "deal": "buy", "values": {"price": n}} for n in (5, 2, 3)]

    run = replay(market, gold, market={"orders": orders, "added": 3, "done": True})

    assert (run.prompt, run.crew.count("gold")) == (None, left)


def evening(play):
    if play.choose("first", "First", options(["feast", "work"]), may_lapse=True) == "feast":
        short = "Too dear" if play.crew.count("gold") < 5 else ""
        dishes = [Option("goose", "Goose", barred=short), Option("bread", "Bread")]
        if not play.choose_any("dishes", "Dishes", dishes):
            raise Refusal("Pick a dish.")
        play.adjust("gold", -5, "Feast")
    play.adjust("gold", play.roll(LUCK), "Found")


def test_the_dice_and_choices_of_a_replay_are_its_own():
    run = replay(evening, 5, first="feast", dishes=["goose"], **{LUCK.key: [1]})

    assert run.crew.count("gold") == 1


def test_a_choice_that_leads_nowhere_lapses_and_a_missing_die_is_thrown():
    run = replay(evening, 4, first="feast", dishes=["goose"])

    assert (run.prompt, run.changes) == (None, [Adjust("band", "gold", 6, "Found")])


def test_a_struck_deed_leaves_nothing_though_its_amount_has_changed():
    def raid(play):
        with play.deed("Loot"):
            play.adjust("gold", 7, "Loot ×7")
            play.headline("They struck it rich.")
            play.send("rivals", Adjust("rivals", "gold", -7))
        play.adjust("gold", 1, "Wages")

    run = replay(raid, 0, struck=[Adjust("band", "gold", 3, "Loot ×3")])

    assert (run.crew.count("gold"), run.transcript, run.sent) == (1, [], {})


def test_changes_do_what_they_still_can():
    changes = [
        Adjust("band", "fame", -5),
        DropMark("ada", replace(SCAR, name="Old scar")),
        Edit("ada", "name", "Somebody else", "Ida"),
        Adjust("gone", "xp", 1),
        Add(replace(SWORD, id="axe", holder="gone")),
    ]

    crew = applied_leniently(BAND, changes, COUNTERS)

    assert (crew.count("fame"), crew.fighters["ada"].name) == (1, "Ida")
    assert (crew.fighters["ada"].marks, crew.items["axe"].holder) == ((), None)


def test_a_fighter_who_never_joined_leaves_their_gear_in_the_stash():
    assert [item.name for item in applied_leniently(BAND, [Remove(ADA)], COUNTERS).stash] == [
        "Sword"
    ]
