from dataclasses import replace

import pytest

from rules.engine.refusal import Refusal
from rules.necromunda import GAME
from tests.rules.answers import deal, order
from tests.rules.necromunda.gangs import a_gang, ganger, item, prospect, weapon
from tests.rules.necromunda.table import (
    a_cycle,
    buy,
    buy_at_post,
    house_rules,
    move,
    recruit,
    redistribute,
    rulebook,
    sell,
    sit_down,
    take_actions,
    trade,
    update_roster,
)

SENTRY_STUBBER = "Trazior pattern sentry gun: Trazior heavy stubber"


def test_own_equipment_list_needs_no_visit():
    after = trade(a_gang(credits=100), buy("Plasma gun", to="Queen"), buy("Lasgun"))

    assert (after["Queen"].gear, after.stash, after.credits) == (["Plasma gun"], ["Lasgun"], 0)


def test_another_gangs_equipment_list_is_shut():
    with pytest.raises(Refusal, match="not one of the choices"):
        trade(a_gang(credits=500), buy("House Anvil|Storm welder"))


def test_trading_post_is_shut_without_a_visit_even_for_common_gear():
    with pytest.raises(Refusal, match="Nobody visited"):
        trade(a_gang(credits=100), buy_at_post("Axe"))


def test_visit_opens_the_trading_post():
    gang = take_actions(a_gang(credits=100), {"Queen": "Visit Trading Post"})

    after = trade(gang, buy_at_post("Boltgun", "Axe", to="Queen"))

    assert (after["Queen"].gear, after.credits) == (["Axe", "Boltgun"], 100 - 55 - 15)


def test_purchases_draw_on_one_pool_of_trade_points():
    gang = a_gang(credits=500, trade_points=3)

    assert len(trade(gang, buy_at_post("Boltgun", "Long rifle")).stash) == 2
    with pytest.raises(Refusal, match="Needs 1 TP"):
        trade(gang, buy_at_post("Boltgun", "Long rifle", "Power axe"))


@pytest.mark.parametrize("counter", [buy, buy_at_post])
def test_gear_on_the_gangs_own_list_never_takes_trade_points(counter):
    after = trade(
        a_gang(credits=500, trade_points=2), counter("Plasma gun"), buy_at_post("Boltgun")
    )

    assert after.stash == ["Boltgun", "Plasma gun"]


def test_trade_points_do_not_stand_in_for_credits():
    with pytest.raises(Refusal, match="Not enough credits"):
        trade(a_gang(credits=54, trade_points=4), buy_at_post("Boltgun"))


def test_unspent_trade_points_are_lost():
    assert update_roster(a_gang(trade_points=3)).trade_points == 0


def test_exclusive_item_must_be_on_a_models_list():
    gang = a_gang(credits=100, trade_points=1)
    entry = {SENTRY_STUBBER: {"cost": 80, "category": "Gang equipment"}}
    listed = rulebook({"equipment_lists": {"House Moth": entry}})

    assert trade(gang, buy_at_post(SENTRY_STUBBER), book=listed).stash == [SENTRY_STUBBER]
    with pytest.raises(Refusal, match="Exclusive"):
        trade(gang, buy_at_post(SENTRY_STUBBER))


def test_gear_found_only_on_one_list_needs_a_model_who_uses_that_list():
    gang = a_gang(faction="House Rag", credits=200)
    pike = buy("Redemptionist|Fire pike")

    assert trade(gang, recruit("Redemptionist Zealot", "Zed"), pike).stash == ["Fire pike"]
    with pytest.raises(Refusal, match="none of your models"):
        trade(gang, pike)


def test_model_buys_from_its_own_list():
    gang = a_gang(faction="House Rag", credits=200)

    with pytest.raises(Refusal, match="does not buy from the Redemptionist list"):
        trade(gang, buy("Redemptionist|Chainaxe", to="Queen"))


def test_typed_item_can_cost_trade_points():
    relic = deal("custom_item", name="Relic", holder="Queen", cost=30, trade_points=2)

    assert trade(a_gang(credits=50, trade_points=2), relic).credits == 20
    with pytest.raises(Refusal, match="Not enough Trade Points"):
        trade(a_gang(credits=50, trade_points=1), relic)


def test_typed_purchase_at_the_post_fails_if_the_visit_is_taken_back():
    playthrough = sit_down(GAME.season.update, a_gang(credits=50, trade_points=1), a_cycle())
    shop = playthrough.run().prompt
    relic = order(shop, *deal("custom_item", name="Relic", holder="Queen", at_post=True))
    playthrough, _ = playthrough.answered(shop, {"add": [relic]})

    (line,) = replace(playthrough, crew=a_gang(credits=50)).run().prompt.lines

    assert "Nobody visited" in line.problem


@pytest.mark.parametrize(
    ("value", "price"), [(100, 50), (35, 18), (11, 6), (10, 5), (5, 5), (1, 5)]
)
def test_item_sells_for_half_rounded_up_and_at_least_five(value, price):
    after = trade(a_gang(stash=[item("Relic", value)]), sell("Relic"))

    assert (after.credits, after.stash) == (price, [])


def test_free_gear_cannot_be_sold():
    with pytest.raises(Refusal, match="came free"):
        trade(a_gang(stash=[item("Claws", 0)]), sell("Claws"))


def test_sale_can_fund_a_purchase():
    assert trade(a_gang(stash=[item("Relic", 30)]), sell("Relic"), buy("Lasgun")).stash == [
        "Lasgun"
    ]


def test_carried_gear_is_discarded_one_cycle_and_sold_the_next():
    gang = a_gang(ganger("Jax", gear=[weapon("Axe", 20)]))

    with pytest.raises(Refusal, match="Nothing to choose from"):
        trade(gang, sell("Axe"))
    assert trade(redistribute(gang, move("Axe", to="The Stash")), sell("Axe")).credits == 10


def test_house_rule_sells_discarded_gear_at_once():
    gang = a_gang(ganger("Jax", gear=[weapon("Axe", 20)]))
    book = house_rules(trade_in_any_order=True)

    assert trade(gang, move("Axe", to="The Stash"), sell("Axe"), book=book).credits == 10


def test_gear_passes_between_models_and_out_of_the_stash():
    gang = a_gang(ganger("Jax", gear=[weapon("Axe")]), stash=[item("Respirator")])

    after = redistribute(gang, move("Axe", "Respirator", to="Queen"))

    assert (after["Queen"].gear, after["Jax"].gear, after.stash) == (["Axe", "Respirator"], [], [])


def test_exclusive_gear_is_carried_only_if_it_is_on_the_gangs_list():
    finds = [weapon(name, details={"exclusive": True}) for name in ("Needle rifle", "Rad beamer")]
    gang = a_gang(stash=finds)

    assert redistribute(gang, move("Needle rifle", to="Queen"))["Queen"].gear == ["Needle rifle"]
    with pytest.raises(Refusal, match="Exclusive"):
        redistribute(gang, move("Rad beamer", to="Queen"))


def test_restricted_gear_is_for_its_own_profile():
    gang = a_gang(prospect("Pip", profile="Moth Wyld Runner"), credits=15)

    assert trade(gang, buy("Wyld bow", to="Pip"))["Pip"].gear == ["Wyld bow"]
    with pytest.raises(Refusal, match="Wyld Runner only"):
        trade(gang, buy("Wyld bow", to="Queen"))


def test_ammunition_needs_its_weapon():
    gang, ammo = a_gang(credits=50), "Shotgun: acid ammo"

    assert trade(gang, buy("Shotgun with solid & scatter ammo", ammo, to="Queen")).credits == 0
    with pytest.raises(Refusal, match="a weapon that Queen lacks"):
        trade(gang, buy(ammo, to="Queen"))


def test_each_weapon_takes_one_accessory():
    gang, sight = a_gang(credits=100), buy("Las-projector", to="Queen")

    assert trade(gang, buy("Lasgun", "Laspistol", to="Queen"), sight, sight).credits == 40
    with pytest.raises(Refusal, match="one accessory"):
        trade(gang, buy("Lasgun", to="Queen"), sight, sight)
