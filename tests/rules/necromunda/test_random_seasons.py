from dataclasses import replace
from random import Random

import pytest

from rules.engine.changes import Adjust
from rules.necromunda import GAME
from rules.necromunda.bot import NAMES
from tests.rules.necromunda import table
from tests.rules.necromunda.gangs import CRITICAL_INJURY, a_gang, champion, ganger, leader, model
from tests.rules.necromunda.seasons import Season

BOOK = GAME.rulebook()

SWITCHES = (
    "succumbing_counts",
    "trade_in_any_order",
    "late_recovery_lasts",
    "promotion_replaces_roll",
)


def a_season(seed, book=BOOK, mischief=0, gangs=3):
    season = Season(Random(seed), book, mischief)
    for index in range(seed, seed + gangs):
        season.found(*season.bot.name_crew(index))
    return season


def bot_updates(gang):
    season = Season(Random(0), table.BOOK, mischief=0)
    season.gangs[gang.id] = gang
    season.play(GAME.season.update, gang.id, table.a_cycle(), mischief=0)
    return season.gangs[gang.id]


@pytest.mark.parametrize("seed", range(2, 5))
def test_no_answer_breaks_a_season(seed):
    chance = Random(seed)
    book = GAME.rulebook({"numbers": {switch: chance.random() < 0.5 for switch in SWITCHES}})
    season = a_season(seed, book, mischief=0.8)
    for name, gang in season.gangs.items():
        season.gangs[name] = Adjust(name, "credits", 1500).apply(gang)

    for number in range(3):
        season.cycle(number)

    assert season.refusals > 0


def test_bot_plays_a_long_campaign():
    season = a_season(0, gangs=2)

    for number in range(13):
        season.cycle(number)

    assert all(gang.status == "active" for gang in season.gangs.values())


@pytest.mark.parametrize("budget", [400, 1000])
def test_bot_founds_a_legal_gang_of_every_list_on_any_fair_budget(budget):
    season = a_season(0, GAME.rulebook({"numbers": {"budget": budget}}), gangs=17)

    assert {gang.faction for gang in season.gangs.values() if gang.roster} == set(BOOK.profiles)


def test_bots_play_every_list_through_each_phase():
    season = a_season(0, gangs=17)

    for number in range(3):
        season.cycle(number)

    assert [gang.status for gang in season.gangs.values()] == ["active"] * 17


def test_bot_recruits_no_leader_when_the_last_model_has_died():
    gang = bot_updates(a_gang(leader("Queen", CRITICAL_INJURY), credits=500))

    assert [model.profile for model in gang.roster if model.is_a("Leader")] == ["Moth Gang Sister"]


def test_bot_leaves_a_gang_outside_the_catalogue_as_it_is():
    gang = a_gang(faction="Outcasts", credits=500)

    assert bot_updates(gang) == gang


def test_bot_retires_just_enough_elites():
    pet = model("Tom", tags=["Brute", "Pet"])

    gang = bot_updates(a_gang(champion("Jax"), champion("Bex"), pet))

    assert [model.name for model in gang.roster] == ["Queen", "Jax", "Tom"]


def test_bot_keeps_recruiting_once_every_name_has_been_used():
    gang = a_gang(*map(ganger, NAMES), credits=500)
    fallen = {name: replace(gang.fighters[name], status="dead") for name in NAMES}

    assert len(bot_updates(replace(gang, fighters=gang.fighters | fallen)).roster) == 3
