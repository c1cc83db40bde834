import pytest

from tests.rules.necromunda.gangs import (
    IN_RECOVERY,
    STATS,
    a_gang,
    brute,
    ganger,
    injury,
    prospect,
    skill,
    vehicle,
    with_xp,
)
from tests.rules.necromunda.table import advance, house_rules, record_ranks, take_actions

THRESHOLDS = [4, 7, 10, 13, 19, 25, 31, 37, 49, 61, 73, 85, 97, 109, 121, 133, 157, 181, 205, 229]
ROWS = {
    2: {"Leadership", "Intelligence", "A random Primary skill"},
    3: {"Cool", "Willpower"},
    5: {"Choose a Primary skill", "A random Secondary skill"},
    6: {"Initiative", "Movement"},
    7: {"Choose a Secondary skill"},
    9: {"Weapon Skill", "Ballistic Skill"},
    10: {"Strength", "Toughness"},
    11: {"Wounds", "Attacks", "Save"},
    12: {"Choose any skill"},
}
LATER = "Decide next cycle"
AGILITY = ["Catfall", "Clamber", "Dodge", "Mighty Leap", "Spring Up", "Sprint"]


def ranked_up(*marks, **stats):
    return with_xp(a_gang(ganger("Jax", *marks, **stats)), Jax=19)


def two_dice(score):
    return [score // 2, score - score // 2]


@pytest.mark.parametrize("threshold", THRESHOLDS)
def test_rank_is_reached_on_its_threshold(threshold):
    gang = a_gang(brute("Ox", xp=threshold - 2))

    assert record_ranks(with_xp(gang, Ox=threshold - 1))["Ox"].due == 0
    assert record_ranks(with_xp(gang, Ox=threshold))["Ox"].due == 1


def test_career_from_no_xp_holds_twenty_advancements():
    gang = a_gang(brute("Ox", xp=0))

    assert record_ranks(with_xp(gang, Ox=3))["Ox"].due == 0
    assert record_ranks(with_xp(gang, Ox=999))["Ox"].due == 20


def test_rank_is_counted_once_and_costs_no_xp():
    after = advance(ranked_up(), dice=[1, 1], choices=["Leadership"])

    again = record_ranks(after)["Jax"]

    assert (again.due, again.xp) == (0, 19)


def test_training_counts_toward_this_cycles_ranks():
    trained = take_actions(a_gang(ganger("Jax", xp=17)), {"Jax": "Train"})

    assert record_ranks(trained)["Jax"].due == 1


def test_model_in_recovery_still_advances():
    assert advance(ranked_up(IN_RECOVERY), dice=[1, 2], choices=["Cool"])["Jax"].stats["Cl"] == 7


@pytest.mark.parametrize("score", range(2, 13))
def test_roll_opens_its_own_row_and_every_lower_one(score):
    after = advance(ranked_up(), dice=two_dice(score), choices=[LATER])

    open_rows = (options for low, options in ROWS.items() if low <= score)
    assert after.offered("advancement:Jax") == {LATER}.union(*open_rows)


@pytest.mark.parametrize(
    ("choice", "better", "value"),
    [
        ("Leadership", {"Ld": 7}, 5),
        ("Intelligence", {"Int": 7}, 5),
        ("Cool", {"Cl": 7}, 5),
        ("Willpower", {"Wil": 7}, 5),
        ("Initiative", {"I": 5}, 10),
        ("Movement", {"M": 6}, 10),
        ("Weapon Skill", {"WS": 3}, 15),
        ("Ballistic Skill", {"BS": 3}, 15),
        ("Strength", {"S": 4}, 20),
        ("Toughness", {"T": 4}, 20),
        ("Wounds", {"W": 2}, 20),
        ("Attacks", {"A": 2}, 20),
        ("Save", {"Sv": 5}, 20),
    ],
)
def test_characteristic_improves_one_step_at_the_price_of_its_own_row(choice, better, value):
    jax = advance(ranked_up(), dice=[6, 6], choices=[choice])["Jax"]

    assert (jax.stats, jax.value, jax.due) == (STATS | better, 50 + value, 0)


def test_vehicle_advances_like_anyone_else():
    gang = with_xp(a_gang(vehicle("Rig")), Rig=19)

    assert advance(gang, dice=[5, 6], choices=["Attacks"])["Rig"].stats["A"] == 2


def test_characteristics_at_their_maximum_are_not_offered():
    best = dict.fromkeys(STATS, 10) | {"M": 12, "WS": 2, "BS": 2, "Sv": 3}

    after = advance(ranked_up(**best), dice=[6, 6], choices=[LATER])

    assert all("skill" in label for label in after.offered("advancement:Jax") - {LATER})


def test_injury_makes_room_under_the_maximum():
    gang = ranked_up(injury("Head Injury", Ld=-1), Ld=10)

    assert advance(gang, dice=[1, 1], choices=["Leadership"])["Jax"].stats["Ld"] == 10


def test_whole_table_opens_when_nothing_rolled_can_be_taken():
    gang = ranked_up(*map(skill, AGILITY), Ld=10, Int=10)

    jax = advance(gang, dice=[1, 1], choices=["Wounds"])["Jax"]

    assert (jax.stats["W"], jax.value) == (2, 70)


def test_one_skill_left_to_learn_keeps_the_table_shut():
    gang = ranked_up(*map(skill, AGILITY[1:]), Ld=10, Int=10)

    after = advance(gang, dice=[1, 1], choices=[LATER])

    assert after.offered("advancement:Jax") == {"A random Primary skill", LATER}


def test_each_rank_gained_has_its_own_roll_in_order():
    gang = with_xp(a_gang(ganger("Jax")), Jax=26)

    after = advance(gang, dice=[1, 1, 5, 5], choices=["Leadership", "Strength"])

    assert "Strength" not in after.offered("advancement:Jax:19")
    assert (after["Jax"].stats, after["Jax"].value) == (STATS | {"Ld": 7, "S": 4}, 75)


def test_advancement_put_off_keeps_its_roll_and_holds_up_later_ones():
    gang = with_xp(a_gang(ganger("Jax")), Jax=26)
    waiting = advance(gang, dice=[5, 5, 1, 1], choices=[LATER])

    after = advance(waiting, choices=["Strength", "Leadership"])

    assert (waiting["Jax"].due, after["Jax"].due) == (2, 0)
    assert "Cool" not in after.offered("advancement:Jax:25")


@pytest.mark.parametrize(
    ("specialisation", "learnt"),
    [
        ("Heavy", "Bulging Biceps"),
        ("Gunner", "Hip-shooting"),
        ("Gunslinger", "Gunfighter"),
        ("Scout", "Clamber"),
        ("Sniper", "Precision Shot"),
        ("Brawler", "Berserker"),
        ("Medic", "Medicate"),
        ("Tech", "Munitioneer"),
    ],
)
def test_prospect_on_13_xp_becomes_a_specialist_in_place_of_a_roll(specialisation, learnt):
    gang = with_xp(a_gang(prospect("Pip", xp=12)), Pip=13)

    pip = advance(gang, choices=[specialisation])["Pip"]

    assert (pip.tags, pip.skills) == ({"Ganger", "Specialist"}, [learnt])
    assert (pip.stats["Ld"], pip.value) == (6, 50 + 15)


def test_prospect_below_13_xp_stays_a_prospect():
    gang = with_xp(a_gang(prospect("Pip", xp=9)), Pip=12)

    assert advance(gang, dice=[1, 1])["Pip"].tags == {"Prospect"}


def test_house_rule_gives_the_roll_as_well_as_the_promotion():
    gang = with_xp(a_gang(prospect("Pip", xp=12)), Pip=13)
    book = house_rules(promotion_replaces_roll=False)

    pip = advance(gang, book, dice=[1, 1], choices=["Leadership", "Medic"])["Pip"]

    assert (pip.tags, pip.stats["Ld"], pip.value) == ({"Ganger", "Specialist"}, 7, 50 + 5 + 15)


def test_promotion_swaps_only_the_promoting_ranks_roll():
    gang = with_xp(a_gang(prospect("Pip", xp=9)), Pip=19)

    after = advance(gang, dice=[1, 1, 1, 1], choices=["Leadership", "Medic", "Leadership"])

    assert (after["Pip"].tags, after["Pip"].value) == ({"Ganger", "Specialist"}, 50 + 5 + 15 + 5)


def test_ganger_on_37_xp_becomes_an_inspiring_champion_with_a_tactic():
    gang = with_xp(a_gang(ganger("Jax", xp=36)), Jax=37)

    after = advance(gang, dice=[1, 1, 6, 6], choices=["Leadership"])

    jax = after["Jax"]
    assert (jax.tags, jax.skills, jax.value) == ({"Champion"}, ["Inspiring"], 55)
    assert after.tactics == ["Crossfire"]


def test_prospect_can_rise_to_champion_in_one_cycle():
    gang = with_xp(a_gang(prospect("Pip", xp=12)), Pip=37)
    choices = ["Medic", "Cool", "Cool", "Cool", "Cool"]

    after = advance(gang, dice=[2, 2] * 4 + [6, 6], choices=choices)

    assert after["Pip"].tags == {"Champion", "Specialist"}
