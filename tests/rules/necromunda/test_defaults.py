import pytest

from rules.engine.facts import CycleFacts
from rules.engine.prompts import Rolls
from rules.necromunda import GAME
from rules.site.defaults import rehearse
from tests.rules.answers import order
from tests.rules.necromunda.gangs import (
    CRITICAL_DAMAGE,
    CRITICAL_INJURY,
    IN_RECOVERY,
    a_gang,
    brute,
    champion,
    ganger,
    held_for,
    injury,
    item,
    leader,
    prospect,
    vehicle,
)
from tests.rules.necromunda.table import (
    BOOK,
    After,
    advance,
    buy,
    house_rules,
    sit_down,
    take_actions,
)

ABSENT = CycleFacts(1, "occupation", unattended=True)


def by_default(playthrough, face=4):
    run = playthrough.run()
    for _ in range(20):
        if run.prompt is None:
            return After(run.crew, playthrough.book, run)
        if isinstance(run.prompt, Rolls):
            answer = {roll.key: [face] * roll.dice.count for roll in run.prompt.rolls}
        else:
            answer = run.prompt.default()
        playthrough, run = playthrough.answered(run.prompt, answer)
    pytest.fail(f"Defaults never got past {run.prompt.title}.")


def cycle_without_the_player(gang, book=BOOK):
    season = GAME.season
    for script in (season.actions, season.income, season.ranks, season.update):
        gang = by_default(sit_down(script, gang, ABSENT, book))
    return gang


def test_everyone_fit_trains_and_territories_pay_credits():
    gang = a_gang(ganger("Jax"), ganger("Bex", IN_RECOVERY), territories=["Mine Workings"])

    after = cycle_without_the_player(gang)

    assert [after[name].xp for name in after.roster] == [63, 15, 13]
    assert (after.credits, after.stash, after["Bex"].conditions) == (30, [], [])


def test_nothing_is_bought_sold_or_repaired():
    rig = vehicle("Rig", CRITICAL_DAMAGE)
    gang = a_gang(rig, ganger("Jax", injury("Hobbled")), stash=[item("Relic")], credits=500)

    after = cycle_without_the_player(gang)

    assert (after.credits, after.gang.items, after.roster) == (
        510,
        gang.items,
        ["Queen", "Rig", "Jax"],
    )


def test_basket_left_open_is_emptied():
    playthrough = sit_down(GAME.season.update, a_gang(credits=100), ABSENT)
    shop = playthrough.run().prompt
    playthrough, _ = playthrough.answered(shop, {"add": [order(shop, *buy("Lasgun"))]})

    after = by_default(playthrough)

    assert (after.credits, after.stash) == (100, [])


def test_critically_injured_are_escorted_while_there_are_escorts():
    gang = a_gang(ganger("Jax", CRITICAL_INJURY), ganger("Bex", CRITICAL_INJURY), credits=200)

    after = cycle_without_the_player(gang)

    assert (after.roster, after.credits) == (["Queen", "Jax"], 200 + 10 - 30)


def foreseen(gang, scripts=("actions", "income", "ranks", "update")):
    lines = []
    for name in scripts:
        gang, told = rehearse(sit_down(getattr(GAME.season, name), gang, ABSENT))
        lines += told
    return lines


def test_every_life_at_risk_is_announced_beforehand():
    patients = [ganger(name, CRITICAL_INJURY) for name in ("Jax", "Bex")]

    preview = foreseen(a_gang(*patients, ganger("Pip", held_for(30)), credits=100))

    assert "Jax goes to the Doc for 30 credits, and may die there." in preview
    assert "Pip's ransom of 30 credits is paid." in preview
    assert "Bex has no Medical Escort and dies." in preview


def test_preview_respects_actions_already_chosen():
    gang = take_actions(a_gang(ganger("Jax", CRITICAL_INJURY)), {"Queen": "Train"}).gang

    assert "Jax has no Medical Escort and dies." in foreseen(gang, ["update"])


def penniless(*others):
    """Two patients and two escorts. Reputation pays 10 credits, and the Doc takes 30 for each."""
    patients = ganger("Cheap", CRITICAL_INJURY), ganger("Dear", CRITICAL_INJURY, cost=90)
    return a_gang(champion("Matron"), *patients, *others)


def test_as_many_work_territory_as_it_takes_to_pay_the_doc_and_the_rest_train():
    gang = penniless(*(ganger(name) for name in "ABCDE"))

    after = cycle_without_the_player(gang)

    assert {"Cheap", "Dear"} <= set(after.roster)
    assert after.credits == 10 + 4 * 15 - 2 * 30
    assert [after[name].xp for name in "ABCDE"] == [13, 13, 13, 13, 15]
    assert "Work Territory: A, B, C, D." in foreseen(gang)


def test_when_only_one_can_be_paid_for_the_most_valuable_is_treated():
    gang = penniless(ganger("A"))

    after = cycle_without_the_player(gang)

    assert ("Dear" in after.roster, "Cheap" in after.roster) == (True, False)
    assert "Cheap has no Medical Escort and dies." in foreseen(gang)


def test_ransoms_are_paid_as_far_as_the_credits_go():
    captives = [
        ganger("Jax", held_for(40)),
        ganger("Bex", held_for(40)),
        ganger("Pip", held_for(10)),
    ]

    after = cycle_without_the_player(a_gang(*captives, credits=45))

    assert (after.roster, after.credits) == (["Queen", "Jax", "Pip"], 5)


def test_advancement_waits_with_its_roll():
    after = cycle_without_the_player(a_gang(ganger("Jax", xp=17)))

    assert (after["Jax"].due, after["Jax"].value) == (1, 50)
    assert advance(after, choices=["Movement"])["Jax"].stats["M"] == 6


@pytest.mark.parametrize("replaces_roll", [True, False])
def test_promotion_waits_for_the_player(replaces_roll):
    book = house_rules(promotion_replaces_roll=replaces_roll)

    pip = cycle_without_the_player(a_gang(prospect("Pip", xp=11)), book)["Pip"]

    assert (pip.tags, pip.due) == ({"Prospect"}, 1)


def test_too_many_elites_are_flagged_and_not_retired():
    after = cycle_without_the_player(a_gang(champion("Jax"), brute("Ox")))

    assert after.roster == ["Queen", "Jax", "Ox"]
    assert "outnumber" in after.said("warning")[0]


def test_dead_heat_for_leader_is_settled():
    gang = a_gang(leader("Queen", CRITICAL_INJURY), ganger("Jax"), ganger("Bex"))

    assert cycle_without_the_player(gang)["Jax"].tags == {"Leader"}


def test_gang_with_nobody_left_still_finishes():
    after = cycle_without_the_player(a_gang(leader("Queen", CRITICAL_INJURY)))

    assert after.gang.status == "dissolved"
