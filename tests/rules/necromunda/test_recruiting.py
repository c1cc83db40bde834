import pytest

from rules.engine.refusal import Refusal
from tests.rules.necromunda.gangs import a_gang, champion, gangers
from tests.rules.necromunda.table import record_ranks, recruit, trade, type_in


def test_recruit_joins_with_their_profile_for_their_price():
    after = trade(a_gang(credits=100), recruit("Moth Wyld Runner", "Pip"))

    pip = after["Pip"]
    assert (after.credits, pip.value, pip.xp, pip.tags) == (70, 30, 4, {"Prospect"})
    assert (pip.stats["M"], pip.skills) == (6, ["Clamber"])


def test_starting_xp_earns_no_advancement():
    after = trade(a_gang(credits=40), recruit("Moth Gang Sister", "Jax"))

    assert record_ranks(after)["Jax"].due == 0


def test_recruit_must_be_paid_for():
    with pytest.raises(Refusal, match="Not enough credits"):
        trade(a_gang(credits=39), recruit("Moth Gang Sister", "Jax"))


def test_recruits_come_from_the_gangs_own_list():
    with pytest.raises(Refusal, match="not one of the choices"):
        trade(a_gang(credits=100), recruit("Anvil Bruiser", "Jax"))


def test_specialist_takes_a_specialisation_for_nothing():
    hire = recruit("Moth Gang Sister", "Jax", specialisation="Sniper")

    jax = trade(a_gang(credits=40), hire)["Jax"]

    assert (jax.skills, jax.value) == (["Precision Shot"], 40)
    assert "Sniper" in jax.card.tags


def test_nobody_else_takes_one():
    hire = recruit("Moth Little Sister", "Pip", specialisation="Sniper")

    assert trade(a_gang(credits=25), hire)["Pip"].skills == []


def test_champion_arrives_inspiring_with_a_primary_skill_and_a_tactic():
    hire = recruit("Moth Gang Matriarch", "Jax")

    after = trade(a_gang(credits=100), hire, dice=[6, 6], choices=["Dodge"])

    assert (after["Jax"].skills, after.tactics) == (["Dodge", "Inspiring"], ["Crossfire"])
    assert after["Jax"].value == 100


@pytest.mark.parametrize(
    ("subtype", "skills"),
    [("Brute", ["Juggernaut"]), ("Mounted", ["Hit & Run", "Nerves of Steel"])],
)
def test_subtype_brings_its_free_skills(subtype, skills):
    assert trade(a_gang(), type_in("Jax", subtype))["Jax"].skills == skills


@pytest.mark.parametrize("hire", [recruit("Moth Gang Queen", "Jax"), type_in("Jax", "Leader")])
def test_leader_cannot_be_hired_after_founding(hire):
    with pytest.raises(Refusal, match="steps up from within"):
        trade(a_gang(credits=500), hire)


@pytest.mark.parametrize("subtype", ["Champion", "Brute", "Hanger-on"])
def test_elites_may_not_come_to_outnumber_the_rest(subtype):
    with pytest.raises(Refusal, match="outnumber"):
        trade(a_gang(champion("Jax")), type_in("Odo", subtype))


def test_limit_is_judged_on_the_whole_basket():
    after = trade(a_gang(champion("Jax")), type_in("Ox", "Brute"), type_in("Pip", "Prospect"))

    assert after.roster == ["Queen", "Jax", "Ox", "Pip"]


def test_typed_model_keeps_what_was_typed():
    hire = type_in("Rig", "Wheeled", type="Vehicle", cost=120, xp=25, T=7)

    after = trade(a_gang(credits=150), hire)

    rig = after["Rig"]
    assert (rig.card.tags, rig.xp, rig.stats["T"]) == (("Vehicle", "Wheeled"), 25, 7)
    assert (rig.value, after.credits) == (120, 30)


@pytest.mark.parametrize("subtype", ["Champion", "Ganger", "Prospect"])
def test_vehicle_holds_no_fighters_rank(subtype):
    with pytest.raises(Refusal, match="A Vehicle cannot"):
        trade(a_gang(), type_in("Rig", subtype, type="Vehicle"))


def test_roster_has_a_ceiling():
    with pytest.raises(Refusal, match="at most 60"):
        trade(a_gang(*gangers(59)), type_in("Pip"))
