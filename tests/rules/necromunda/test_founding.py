import pytest

from rules.engine.refusal import Refusal
from tests.rules.answers import deal
from tests.rules.necromunda.table import (
    buy,
    found_gang,
    house_rules,
    record_ranks,
    recruit,
    type_in,
)

QUEEN = recruit("Moth Gang Queen", "Queen")
TWO_TACTICS, TUNNELS = [1, 1, 6, 6], [3, 5]


def test_new_gang_has_its_change_a_reputation_of_one_and_two_territories():
    after = found_gang(QUEEN, buy("Lasgun", to="Queen"), dice=TWO_TACTICS + TUNNELS)

    assert after.gang.status == "active"
    assert after.totals == {
        "rating": 150,
        "credits": 850,
        "wealth": 1000,
        "reputation": 1,
        "territories": 2,
    }
    ground = [(held.name, held.fixed) for held in after.gang.held]
    assert ground == [("Settlement", True), ("Tunnels", False)]


def test_leader_brings_two_tactics_and_a_champion_one():
    matriarch = recruit("Moth Gang Matriarch", "Jax")

    after = found_gang(QUEEN, matriarch, dice=[*TWO_TACTICS, 1, 3, *TUNNELS])

    assert after.tactics == ["Crossfire", "Hidden Stash", "Point-blank Shot"]
    assert after["Queen"].skills == after["Jax"].skills == ["Catfall", "Inspiring"]


def test_founders_starting_xp_earns_no_advancement():
    queen = record_ranks(found_gang(QUEEN, dice=TWO_TACTICS + TUNNELS))["Queen"]

    assert (queen.xp, queen.due) == (61, 0)


def test_gang_needs_exactly_one_leader():
    with pytest.raises(Refusal, match="needs a Leader"):
        found_gang(recruit("Moth Gang Sister", "Jax"))
    with pytest.raises(Refusal, match="has its Leader"):
        found_gang(QUEEN, QUEEN)


@pytest.mark.parametrize(
    "hire",
    [
        type_in("Rig", "Leader", type="Vehicle"),
        type_in("Odo", "Leader", "Hanger-on"),
        type_in("Tom", "Leader", "Pet"),
    ],
)
def test_not_every_kind_of_model_can_lead(hire):
    with pytest.raises(Refusal, match="cannot be a Leader"):
        found_gang(hire)


def test_elites_may_not_outnumber_the_rest():
    with pytest.raises(Refusal, match="outnumber the rest by 1"):
        found_gang(QUEEN, recruit("Khimerix", "Ox"), recruit("Moth Gang Matriarch", "Jax"))


def test_budget_is_a_limit_that_the_arbitrator_may_vary():
    with pytest.raises(Refusal, match="Not enough credits"):
        found_gang(QUEEN, book=house_rules(budget=134))
    assert found_gang(QUEEN, book=house_rules(budget=135), dice=TWO_TACTICS + TUNNELS).credits == 0


def test_gang_outside_the_catalogue_is_typed_in():
    after = found_gang(
        type_in("Boss", "Leader", cost=120),
        deal("custom_item", name="Spear", holder="Boss", cost=30, slots=1),
        faction="Ash Waste Nomads",
        dice=TWO_TACTICS + TUNNELS,
    )

    assert (after["Boss"].gear, after["Boss"].value, after.credits) == (["Spear"], 150, 850)
