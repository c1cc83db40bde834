import pytest

from rules.engine.refusal import Refusal
from tests.rules.necromunda.gangs import a_gang, hanger_on
from tests.rules.necromunda.table import (
    BOOK,
    buy,
    buy_at_post,
    collect_income,
    post_battle,
    recruit,
    sell,
    take_actions,
    trade,
    type_in,
    update_roster,
)

TERRITORIES = [
    *(("Bullet Den", 15), ("Rogue Doc Shop", 15), ("Mess Shack", 15)),
    *(("Drinking Hole", 15), ("Fence Hangout", 15), ("Bounty Den", 25)),
    *(("Generatorium", 15), ("Corpse Farm", 25), ("Tunnels", 20)),
    *(("Tech Bazaar", 15), ("Promethium Cache", 15), ("Collapsed Dome", 20)),
    *(("Bone Shrine", 25), ("Mine Workings", 20), ("Gambling Den", 15)),
    *(("Synth Still", 20), ("Old Ruins", 20), ("Fighting Pit", 25)),
]
HANGERS_ON = {
    "Bullet Den": "Ammo-Jack",
    "Rogue Doc Shop": "Rogue Doc",
    "Mess Shack": "Slopper",
    "Drinking Hole": "Hive Watcher",
    "Fence Hangout": "Dome Runner",
}


def with_boon(territory, *recruits, **more):
    gang = a_gang(*recruits, territories=[territory], **more)
    return collect_income(take_actions(gang, boons=[territory]))


@pytest.mark.parametrize("tens", range(1, 7))
@pytest.mark.parametrize("units", range(1, 7))
def test_each_pair_of_scores_names_a_territory(tens, units):
    name, _ = TERRITORIES[3 * (tens - 1) + (units - 1) // 2]

    assert BOOK.territories.at(tens * 10 + units).name == name


def test_reputation_pays_ten_a_point():
    assert collect_income(a_gang(reputation=7, credits=5)).credits == 75


@pytest.mark.parametrize(("name", "income"), [("Settlement", 15), *TERRITORIES])
def test_territory_pays_its_income(name, income):
    reputation = 2 if name in ("Generatorium", "Gambling Den") else 1

    assert collect_income(a_gang(territories=[name])).credits == income + 10 * reputation


def test_duplicate_territories_stack():
    after = collect_income(a_gang(territories=["Gambling Den", "Gambling Den"]))

    assert after.credits == 15 + 15 + 30


def test_reputation_from_a_territory_is_never_banked():
    after = collect_income(a_gang(territories=["Generatorium"]))

    assert (after.totals["reputation"], after.gang.count("reputation")) == (2, 1)


def test_tech_bazaar_opens_the_trading_post_with_one_point():
    gang = collect_income(a_gang(territories=["Tech Bazaar"]))

    assert gang.trade_points == 1
    assert trade(gang, buy_at_post("Shock baton")).stash == ["Shock baton"]


@pytest.mark.parametrize(
    ("territory", "gear"),
    [("Promethium Cache", ["Hazard suit"] * 3), ("Mine Workings", ["Respirator"] * 2)],
)
def test_gear_boon_replaces_the_income(territory, gear):
    after = with_boon(territory)

    assert (after.stash, after.credits) == (gear, 10)


def test_boon_is_chosen_for_each_territory_and_each_cycle():
    gang = a_gang(territories=["Mine Workings", "Mine Workings"])

    first = collect_income(take_actions(gang, boons=["Mine Workings 2"]))
    second = collect_income(take_actions(first))

    assert (len(first.stash), first.credits) == (2, 10 + 20)
    assert (len(second.stash), second.credits - first.credits) == (2, 10 + 40)


def test_settlement_boon_takes_25_off_one_ganger_who_keeps_full_value():
    gang = with_boon("Settlement", credits=90)
    hires = [recruit("Moth Gang Sister", name) for name in ("Jax", "Bex")]

    after = trade(gang, recruit("Moth Little Sister", "Pip"), *hires)

    assert (after.credits, after["Jax"].value) == (100 - 25 - 15 - 40, 40)


def test_discount_never_pays_the_gang():
    assert trade(with_boon("Settlement"), type_in("Jax", "Ganger", cost=20)).credits == 10


@pytest.mark.parametrize(("territory", "kind"), list(HANGERS_ON.items()))
def test_hanger_on_boon_takes_30_off_its_own_kind(territory, kind):
    gang = with_boon(territory, credits=40)

    assert trade(gang, type_in("Odo", "Hanger-on", profile=kind, cost=50)).credits == 30
    assert trade(gang, type_in("Odo", "Hanger-on", profile="Bookie", cost=50)).credits == 0


def test_hanger_on_boon_needs_the_gang_to_lack_one():
    with pytest.raises(Refusal, match="already has one Slopper"):
        with_boon("Mess Shack", hanger_on("Odo", profile="Slopper"))


def test_unused_discount_lapses():
    gang = update_roster(with_boon("Settlement", credits=30))

    assert trade(gang, recruit("Moth Gang Sister", "Jax")).credits == 0


def test_income_repays_a_debt_first():
    after = collect_income(a_gang(reputation=3, debt=50))

    assert (after.credits, after.gang.count("debt")) == (0, 20)


def test_downtime_credits_are_spent_before_the_stash():
    gang = collect_income(a_gang(credits=90), "downtime")

    after = trade(gang, recruit("Khimerix", "Ox"), buy("Mesh armour"))

    assert after.credits == 100 - (220 + 40 - 250)


def test_downtime_credits_cannot_be_banked():
    after = update_roster(collect_income(a_gang(), "downtime"), phase="downtime")

    assert (after.credits, after.gang.count("allowance")) == (10, 0)


def test_what_downtime_credits_bought_cannot_be_sold_until_the_gang_has_fought():
    gang = trade(collect_income(a_gang(), "downtime"), buy("Mesh armour"), phase="downtime")

    with pytest.raises(Refusal, match="Bought with Downtime credits"):
        trade(gang, sell("Mesh armour"))
    with pytest.raises(Refusal, match="Bought with Downtime credits"):
        trade(collect_income(a_gang(), "downtime"), buy("Mesh armour"), sell("Mesh armour"))
    fought = post_battle(gang)
    assert trade(fought, sell("Mesh armour")).credits == fought.credits + 20


def test_downtime_credits_pay_for_gear_of_the_gangs_own_list_at_the_trading_post():
    gang = collect_income(a_gang(trade_points=2), "downtime")

    after = trade(gang, buy_at_post("Mesh armour"), phase="downtime")

    assert (after.credits, after.stash) == (10, ["Mesh armour"])


def test_downtime_credits_are_no_good_for_other_gear_at_the_trading_post():
    gang = collect_income(a_gang(trade_points=2), "downtime")

    with pytest.raises(Refusal, match="Not enough credits"):
        trade(gang, buy_at_post("Boltgun"))
