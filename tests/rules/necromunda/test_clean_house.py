import pytest

from rules.engine.refusal import Refusal
from tests.rules.necromunda.gangs import (
    CRITICAL_DAMAGE,
    CRITICAL_INJURY,
    IN_RECOVERY,
    a_gang,
    brute,
    champion,
    ganger,
    hanger_on,
    injury,
    leader,
    model,
    prospect,
    vehicle,
    weapon,
)
from tests.rules.necromunda.table import post_battle, recruit, trade, update_roster

KILLED, EXECUTED = [6, 6], [6, 1, 1]
NOBODY = "Nobody in particular"
AXE = weapon("Axe")


def after_the_leader_dies(*recruits, choices=()):
    gang = a_gang(*recruits)
    return post_battle(gang, out=["Queen"], dice=KILLED, choices=[NOBODY, *choices])


def leaders(after):
    return [name for name in after.roster if "Leader" in after[name].tags]


@pytest.mark.parametrize("make", [ganger, brute, hanger_on])
@pytest.mark.parametrize(("held", "stash"), [("Yes", ["Axe"]), ("No", [])])
def test_dead_fighters_gear_is_saved_only_by_holding_the_table(make, held, stash):
    gang = a_gang(make("Jax", gear=[AXE]))

    after = post_battle(gang, out=["Jax"], dice=KILLED, choices=[NOBODY, held])

    assert (after.roster, after.stash, after["Jax"].gear) == (["Queen"], stash, [])


@pytest.mark.parametrize(("held", "stash"), [("Yes", ["Axe"]), ("No", [])])
def test_executed_captives_gear_follows_the_same_rule(held, stash):
    gang = a_gang(ganger("Jax", gear=[AXE]))

    assert post_battle(gang, out=["Jax"], dice=EXECUTED, choices=[held]).stash == stash


def test_gang_that_was_wiped_out_loses_the_gear_without_being_asked():
    gang = a_gang(ganger("Jax", gear=[AXE]))

    after = post_battle(gang, out=["Queen", "Jax"], dice=[2, 1, *KILLED])

    assert (after.stash, after.asked("held-the-table")) == ([], [])


def test_destroyed_vehicle_takes_its_gear_with_it():
    gang = a_gang(vehicle("Rig", gear=[weapon("Cannon")]), ganger("Jax", gear=[AXE]))

    after = post_battle(gang, out=["Rig", "Jax"], dice=KILLED * 2, choices=[NOBODY, NOBODY, "Yes"])

    assert (after.roster, after.stash) == (["Queen"], ["Axe"])


@pytest.mark.parametrize("sequence", [post_battle, update_roster])
@pytest.mark.parametrize(
    ("make", "stash"),
    [(ganger, ["Axe"]), (champion, ["Axe"]), (brute, []), (hanger_on, []), (vehicle, [])],
)
def test_retired_models_gear_depends_on_its_type(sequence, make, stash):
    after = sequence(a_gang(make("Jax", gear=[AXE])), retire=["Jax"])

    assert (after["Jax"].status, after.roster, after.stash) == ("retired", ["Queen"], stash)


def test_nobody_retires_unless_the_player_says_so():
    assert post_battle(a_gang(ganger("Jax", injury("Hobbled", M=-1)))).roster == ["Queen", "Jax"]


def test_recovery_outlasts_another_battle_and_ends_with_the_cycle():
    gang = a_gang(ganger("Jax", IN_RECOVERY), vehicle("Rig", IN_RECOVERY))

    assert post_battle(gang)["Jax"].conditions == ["In Recovery"]
    assert update_roster(gang)["Jax"].conditions == update_roster(gang)["Rig"].conditions == []


def test_critical_damage_outlasts_the_cycle():
    rig = update_roster(a_gang(vehicle("Rig", CRITICAL_DAMAGE)))["Rig"]

    assert (rig.status, rig.conditions) == ("active", ["Critical Damage"])


@pytest.mark.parametrize(
    "others",
    [
        [champion("Loner", also=["Loner"], Ld=9), ganger("Ganger", Ld=10)],
        [champion("Meeker", Ld=6, xp=90)],
        [champion("Greener", Ld=7, xp=39)],
    ],
)
def test_champion_succeeds_by_leadership_and_then_xp(others):
    assert leaders(after_the_leader_dies(*others, champion("Heir", Ld=7, xp=40))) == ["Heir"]


def test_loner_champion_succeeds_before_any_ganger():
    after = after_the_leader_dies(ganger("Jax", Ld=10), champion("Heir", also=["Loner"]))

    assert after["Heir"].tags == {"Leader"}


def test_successor_is_judged_on_leadership_after_injuries():
    after = after_the_leader_dies(
        ganger("Jax", injury("Head Injury", Ld=-1), xp=30), ganger("Heir")
    )

    assert leaders(after) == ["Heir"]


def test_player_settles_a_dead_heat():
    after = after_the_leader_dies(
        ganger("Jax"), ganger("Bex"), ganger("Low", Ld=5), choices=["Bex"]
    )

    assert after.offered("successor") == {"Jax", "Bex"}
    assert leaders(after) == ["Bex"]


def test_successor_keeps_their_gear_and_becomes_inspiring():
    heir = after_the_leader_dies(ganger("Heir", also=["Specialist"], gear=[AXE]))["Heir"]

    assert (heir.tags, heir.gear, heir.skills) == ({"Leader", "Specialist"}, ["Axe"], ["Inspiring"])


@pytest.mark.parametrize(
    "survivor",
    [
        vehicle("Last"),
        *(model("Last", tags=[tag]) for tag in ("Hanger-on", "Beast", "Brute", "Pet", "Support")),
    ],
)
def test_gang_dissolves_when_nobody_can_lead(survivor):
    after = after_the_leader_dies(survivor)

    assert (after.gang.status, leaders(after)) == ("dissolved", [])


@pytest.mark.parametrize("sequence", [post_battle, update_roster])
def test_retiring_the_leader_brings_a_successor(sequence):
    assert leaders(sequence(a_gang(prospect("Heir")), retire=["Queen"])) == ["Heir"]


def test_leader_who_dies_of_wounds_is_replaced_at_the_cycles_clean_house():
    after = update_roster(a_gang(leader("Queen", CRITICAL_INJURY), ganger("Heir")))

    (line,) = (line for line in after.run.transcript if "now leads" in line.text)
    assert (leaders(after), line.step) == (["Heir"], "Clean House")


def test_gang_with_too_many_elites_must_mend_that_before_the_cycle_ends():
    gang = a_gang(champion("Jax"), brute("Ox"))

    with pytest.raises(Refusal, match="outnumber the rest by 1"):
        update_roster(gang)
    assert update_roster(gang, retire=["Ox"]).roster == ["Queen", "Jax"]


def test_recruiting_also_mends_it():
    gang = a_gang(champion("Jax"), brute("Ox"), credits=25)

    assert len(trade(gang, recruit("Moth Little Sister", "Pip")).roster) == 4


def test_champion_about_to_lead_is_not_counted_as_an_elite():
    gang = a_gang(leader("Queen", CRITICAL_INJURY), champion("Heir", Ld=8), champion("Jax"))

    assert update_roster(gang).roster == ["Heir", "Jax"]
