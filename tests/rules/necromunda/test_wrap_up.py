import pytest

from rules.engine.refusal import Refusal
from rules.necromunda import GAME
from tests.rules.necromunda.gangs import (
    CRITICAL_DAMAGE,
    CRITICAL_INJURY,
    IN_RECOVERY,
    RIVALS,
    STATS,
    THIRD_GANG,
    a_gang,
    ganger,
    held_for,
    injury,
    leader,
    vehicle,
)
from tests.rules.necromunda.table import house_rules, post_battle, update_roster

OUT_COLD = [2, 1]


def casualty(*dice, **more):
    return post_battle(a_gang(ganger("Jax")), out=["Jax"], dice=dice, **more)


def wreck(*dice, marks=(), **more):
    return post_battle(a_gang(vehicle("Rig", *marks)), out=["Rig"], dice=dice, **more)


def test_steps_come_in_the_printed_order():
    after = casualty(6, 6, result="won", stake="Tunnels")

    steps = list(dict.fromkeys(line.step for line in after.run.transcript))

    printed = ["Wrap-up", "Reassign Territory", "Receive Rewards", "Clean House", "Report Results"]
    assert steps == printed == list(GAME.after_battle.steps)


@pytest.mark.parametrize("face", [3, 4, 5, 6])
def test_seriously_injured_model_pulls_through_on_three_or_more(face):
    after = post_battle(a_gang(ganger("Jax")), serious=["Jax"], dice=[face])

    assert not after.asked("lasting")
    assert after["Jax"].conditions == []


@pytest.mark.parametrize("face", [1, 2])
def test_model_that_succumbs_rolls_on_its_own_lasting_table(face):
    gang = a_gang(ganger("Jax"), vehicle("Rig"))

    after = post_battle(gang, serious=["Jax", "Rig"], dice=[face, face, 5, 3, 5, 3])

    assert after["Jax"].injuries == ["Hobbled"]
    assert after["Rig"].injuries == ["Drive System Fault"]


def test_succumbing_counts_for_the_enemy_but_earns_them_no_xp():
    after = post_battle(a_gang(ganger("Jax")), serious=["Jax"], dice=[1, *OUT_COLD])

    assert after.tally("out_of_action", "Rivals") == 1
    assert after.run.sent == {}


def test_house_rule_leaves_succumbing_out_of_the_tally():
    book = house_rules(succumbing_counts=False)

    after = post_battle(a_gang(ganger("Jax")), serious=["Jax"], dice=[1, *OUT_COLD], book=book)

    assert after.tally("out_of_action", "Rivals") == 0


def test_with_two_enemies_the_player_says_once_who_was_responsible():
    after = post_battle(
        a_gang(ganger("Jax")),
        serious=["Jax"],
        enemies=(RIVALS, THIRD_GANG),
        dice=[1, 1, 3],
        choices=["Circuit"],
    )

    assert len(after.asked("enemy")) == 1
    assert after.tally("out_of_action", "Circuit") == 1
    assert after["Jax"].panels["Injuries"] == {"Bitter Enmity": "Hatred of Circuit"}


@pytest.mark.parametrize("suffer", [casualty, wreck])
def test_lesson_learnt_adds_a_d3_of_xp(suffer):
    after = suffer(1, 1, 3)

    model = after[after.roster[1]]
    assert (model.xp, model.conditions, model.injuries) == (13 + 1 + 3, [], [])


@pytest.mark.parametrize("suffer", [casualty, wreck])
@pytest.mark.parametrize(
    ("units", "choices", "written"),
    [
        (2, [], {"Eternal Enmity": "Hatred of House Anvil"}),
        (3, [], {"Bitter Enmity": "Hatred of Rivals"}),
        (4, ["Slab"], {"Personal Enmity": "Hatred of Slab"}),
        (4, ["Nobody in particular"], {"Bitter Enmity": "Hatred of Rivals"}),
    ],
)
def test_enmity_names_whom_the_model_hates(suffer, units, choices, written):
    after = suffer(1, units, choices=choices)

    model = after[after.roster[1]]
    assert written in model.panels.values()
    assert model.conditions == []


def test_horrid_scars_make_a_fighter_fearsome():
    jax = casualty(1, 5)["Jax"]

    assert "Fearsome" in jax.panels["Injuries"]["Horrid Scars"]
    assert (jax.stats, jax.conditions) == (STATS, [])


def test_impressive_scars_raise_leadership():
    jax = casualty(1, 6)["Jax"]

    assert (jax.stats, jax.conditions) == (STATS | {"Ld": 7}, [])


@pytest.mark.parametrize("suffer", [casualty, wreck])
@pytest.mark.parametrize("units", range(1, 7))
@pytest.mark.parametrize(
    ("tens", "conditions"), [(2, []), (3, ["In Recovery"]), (4, ["In Recovery"])]
)
def test_middle_of_the_table_leaves_nothing_lasting(suffer, tens, units, conditions):
    after = suffer(tens, units)

    model = after[after.roster[1]]
    assert (model.injuries, model.stats, model.conditions) == ([], STATS, conditions)


@pytest.mark.parametrize(
    ("suffer", "units", "name", "worse"),
    [
        (casualty, 1, "Eye Injury", {"BS": 5}),
        (casualty, 2, "Hand Injury", {"WS": 5}),
        (casualty, 3, "Hobbled", {"M": 4}),
        (casualty, 4, "Spinal Injury", {"S": 2}),
        (casualty, 5, "Enfeebled", {"T": 2}),
        (casualty, 6, "Head Injury", {"Ld": 5}),
        (wreck, 1, "Busted Sights", {"BS": 5}),
        (wreck, 2, "Busted Sights", {"BS": 5}),
        (wreck, 3, "Drive System Fault", {"M": 4}),
        (wreck, 4, "Buckled Frame", {"T": 2}),
        (wreck, 5, "Engine Fracture", {"W": 0}),
        (wreck, 6, "Engine Fracture", {"W": 0}),
    ],
)
def test_the_fifties_worsen_a_characteristic_and_need_recovery(suffer, units, name, worse):
    after = suffer(5, units)

    model = after[after.roster[1]]
    assert (model.injuries, model.conditions) == ([name], ["In Recovery"])
    assert model.stats == STATS | worse


def test_the_same_injury_twice_stacks():
    healed = update_roster(casualty(5, 3))

    jax = post_battle(healed, out=["Jax"], dice=[5, 3])["Jax"]

    assert (jax.injuries, jax.stats["M"]) == (["Hobbled", "Hobbled"], 3)


def test_injury_to_a_characteristic_at_its_worst_still_brings_recovery():
    jax = post_battle(a_gang(ganger("Jax", BS=6)), out=["Jax"], dice=[5, 1])["Jax"]

    assert (jax.stats["BS"], jax.conditions) == (6, ["In Recovery"])


@pytest.mark.parametrize("units", [5, 6])
def test_percussive_repair_sheds_one_earlier_damage(units):
    marks = [injury("Buckled Frame", T=-1), injury("Busted Sights", BS=-1)]

    rig = wreck(1, units, marks=marks, choices=["Buckled Frame"])["Rig"]

    assert (rig.injuries, rig.stats["T"], rig.conditions) == (["Busted Sights"], 3, [])


def test_percussive_repair_may_be_declined():
    rig = wreck(1, 5, marks=[injury("Buckled Frame", T=-1)], choices=["None"])["Rig"]

    assert rig.injuries == ["Buckled Frame"]


def test_percussive_repair_asks_nothing_of_an_undamaged_vehicle():
    assert not wreck(1, 5).asked("repair")


@pytest.mark.parametrize("units", [3, 4, 5])
def test_critical_results_leave_the_model_on_the_roster_but_unfit(units):
    jax, rig = casualty(6, units)["Jax"], wreck(6, units)["Rig"]

    assert (jax.status, jax.conditions) == ("active", ["Critical Injury"])
    assert (rig.status, rig.conditions) == ("active", ["Critical Damage"])


@pytest.mark.parametrize("suffer", [casualty, wreck])
def test_double_six_kills_and_gives_the_killer_one_xp(suffer):
    after = suffer(6, 6, choices=["Slab"])

    assert after.roster == ["Queen"]
    assert [(c.subject, c.counter, c.by) for c in after.run.sent["Rivals"]] == [("Slab", "xp", 1)]


def test_death_by_misadventure_rewards_nobody():
    assert casualty(6, 6, choices=["Nobody in particular"]).run.sent == {}


def test_enemy_who_sat_the_battle_out_cannot_be_the_killer():
    rivals = a_gang(leader("Brick"), ganger("Slab", IN_RECOVERY), name="Rivals")

    after = casualty(6, 6, enemies=(rivals,))

    assert after.offered("attacker") == {"Brick", "Nobody in particular"}


@pytest.mark.parametrize("suffer", [casualty, wreck])
@pytest.mark.parametrize("units", [1, 2])
def test_captive_who_rolls_a_one_is_executed(suffer, units):
    assert suffer(6, units, 1).roster == ["Queen"]


@pytest.mark.parametrize("face", [2, 3, 4])
def test_ransom_is_priced_at_once_and_paid_later(face):
    after = casualty(6, 1, face, 4)

    assert after["Jax"].card.badges == ("Held for ransom: 40 credits to Rivals",)
    assert after.run.sent == {}


@pytest.mark.parametrize("face", [5, 6])
def test_captive_who_escapes_goes_into_recovery(face):
    assert casualty(6, 2, face)["Jax"].conditions == ["In Recovery"]


@pytest.mark.parametrize(
    "unfit",
    [
        ganger("Jax", IN_RECOVERY),
        ganger("Jax", CRITICAL_INJURY),
        ganger("Jax", held_for(30)),
        vehicle("Jax", CRITICAL_DAMAGE),
    ],
)
def test_unfit_model_takes_no_part(unfit):
    assert post_battle(a_gang(unfit))["Jax"].xp == 13
    with pytest.raises(Refusal, match="Jax"):
        post_battle(a_gang(unfit), deeds={"Jax": {"takedowns": 1}})
