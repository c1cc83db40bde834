"""Picking a crew and the Bottle check. The figures are the rules' own."""

from dataclasses import replace
from random import Random

import pytest

from rules.engine.live import ATTACKER, CHECKED, FLED, SIZE_ROLL, Blow, Force, Model, State
from rules.engine.refusal import Refusal
from rules.necromunda import GAME
from rules.necromunda.challenges import CREW_ROLL
from rules.necromunda.live import due
from rules.site.mustering import Mustering, Picks
from tests.rules.necromunda.gangs import (
    IN_RECOVERY,
    Recruit,
    a_gang,
    champion,
    ganger,
    gangers,
    hanger_on,
    item,
    leader,
    mark,
    model,
    prospect,
    weapon,
)
from tests.rules.necromunda.table import BOOK, a_battle


def mustering(gang, method="", *, attacks=True, d3=2, **more):
    details = {CREW_ROLL: method, ATTACKER: gang.id if attacks else "Rivals", SIZE_ROLL: str(d3)}
    return Mustering.of(GAME, BOOK, replace(a_battle(gang, **more), details=details))


def fielded(mustering, *names, **picks):
    mustering.check(Picks(names, **picks))
    return mustering.force(Picks(names, **picks), 0, Random(1)).models


@pytest.mark.parametrize(
    ("method", "attacks", "sizes"),
    [
        ("Escalating Engagement", True, (3, 2, 5)),
        ("Hold Nothing Back!", True, (10, 0, 0)),
        ("Patrol", False, (3, 4, 0)),
        ("Surprise Attack", True, (4, 4, 0)),
        ("Surprise Attack", False, (3, 0, 7)),
        ("Strike Force", True, (5, 0, 0)),
        ("Scouting Force", False, (2, 5, 0)),
    ],
)
def test_each_method_picks_draws_and_reserves_so_many(method, attacks, sizes):
    muster = mustering(a_gang(), method, attacks=attacks, d3=2).muster

    assert (muster.chosen, muster.drawn, muster.reserve) == sizes


@pytest.mark.parametrize(("theirs", "brought"), [(1199, (1, 1)), (1390, (2, 1)), (1400, (3, 1))])
def test_the_underdog_brings_a_tactic_more_for_each_full_200(theirs, brought):
    known = [mark("tactic", name) for name in "ABCD"]
    low = a_gang(leader("Queen", cost=1000), marks=known)
    high = a_gang(leader("Brick", cost=theirs), name="Rivals", marks=known)

    musters = (mustering(low, enemies=[high]), mustering(high, enemies=[low]))

    assert tuple(each.muster.most_tactics for each in musters) == brought


def test_a_patrol_of_seven_brings_the_leaders_pet_and_leaves_two_fit_fighters():
    cat = model("Cat", tags=("Pet",)).model
    cat = Recruit(replace(cat, details=cat.details | {"item": "Phyrr Cat"}), ())
    hurt = [ganger(name, IN_RECOVERY) for name in ("Ash", "Bry")]
    gang = a_gang(leader("Queen", gear=[item("Phyrr Cat")]), cat, *hurt, *gangers(8))

    models = fielded(mustering(gang, "Patrol"), "Queen", "Ganger 1", "Ganger 2")

    names = {each.name for each in models}
    assert (len(models), sum(each.was_drawn for each in models)) == (8, 4)
    assert {"Queen", "Cat", "Ganger 1", "Ganger 2"} <= names
    assert not {"Ash", "Bry"} & names


def test_spyrers_field_three_in_a_strike_force():
    hunters = a_gang(leader("Queen", also=["Spyrer"]))

    assert mustering(hunters, "Strike Force").muster.chosen == 3


def test_the_pious_add_one_prospect_and_no_other():
    gang = a_gang(leader("Queen", also=["Pious"]), prospect("Kid"), *gangers(5))
    five, faithful = [f"Ganger {n}" for n in range(1, 6)], mustering(gang, "Strike Force")

    assert len(fielded(faithful, *five, "Kid")) == 6
    with pytest.raises(Refusal, match="at most 5"):
        fielded(faithful, *five, "Queen")


def test_reinforcements_are_drawn_from_those_left_and_hangers_on_may_be_spared():
    gang = a_gang(hanger_on("Doc"), *gangers(6))

    models = fielded(mustering(gang, "Escalating Engagement", d3=1), "Queen", spares=True)

    assert [each.in_reserve for each in models] == [False] * 2 + [True] * 5
    assert "Doc" not in {each.name for each in models}


def test_a_picked_model_has_the_set_that_was_chosen():
    guns = [weapon("Lasgun", sets=("A",)), weapon("Stub gun", sets=("B",))]
    strike = mustering(a_gang(champion("Vex", gear=guns)), "Strike Force")

    [vex] = fielded(strike, "Vex", sets={"Vex": "Set B"})

    assert vex.set == "Set B"
    with pytest.raises(Refusal, match="no equipment set"):
        fielded(strike, "Vex", sets={"Vex": "Set C"})


def standing(lost, values=(), round=2):
    """A starting crew of seven, whose best Ld is 8, and a Pet."""
    crew = [Model(f"m{n}", f"M{n}", figures={"Ld": 8 if n == 7 else 6}) for n in range(1, 8)]
    gang = Force("gang", "Venom", 0, (*crew, Model("cat", "Cat", tags=("Pet",))))
    takedowns = {key: Blow("", key, 2) for key in lost}
    return list(due(gang, State([gang], round, takedowns, values=dict(values))))


def test_two_casualties_in_a_round_make_one_check_on_the_best_leadership():
    [check] = standing(["m1", "m2"])

    assert (check.round, "8 or under" in check.text) == (2, True)


def test_with_three_of_seven_gone_they_may_quit_and_a_quiet_round_needs_no_check():
    [remark] = standing(["m1", "m2"], {("gang", CHECKED): 2, ("m3", FLED): 1}, round=3)

    assert (remark.round, "may withdraw" in remark.text) == (0, True)


def test_losing_a_pet_forces_no_check():
    assert standing(["cat"]) == []
