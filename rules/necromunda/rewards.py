"""Receive Rewards: credits, equipment, Reputation and XP."""

from rules.engine.changes import Add
from rules.engine.crew import Item
from rules.engine.facts import Result
from rules.engine.play import Roll
from rules.necromunda.battle_record import Deeds, Extras, Record, staked_territory
from rules.necromunda.book import BattlePlay
from rules.necromunda.terms import BATTLES, CREDITS, KILLS, REPUTATION, SPYRER, TAKEDOWNS, XP


def receive_rewards(play: BattlePlay, record: Record, *, lost_territory: bool) -> None:
    _credits(play, record)
    _loot(play, record.extras)
    _reputation(play, record.extras, lost_territory)
    for deeds in record.fought:
        _experience(play, deeds)


def _credits(play: BattlePlay, record: Record) -> None:
    phase, staked = play.book.phases[play.facts.phase], staked_territory(play)
    each, result = play.book.numbers.reward_per_pip, play.facts.own.result

    def reward(purpose: str, label: str, dice: str, attempt: int = 1) -> Roll:
        return Roll(purpose, label, dice, attempt=attempt, reads=lambda n: f"{n * each} credits")

    label = {Result.WON: "Victory", Result.DREW: "Draw", Result.LOST: "Defeat"}[result]
    rolls = [reward("reward", label, phase.win if result is Result.WON else phase.otherwise)]
    for job in range(1, record.extras.side_jobs + 1):
        rolls.append(reward("side-job", "Side Job", phase.side_job, job))
        if staked and staked.side_job_bonus:
            rolls.append(reward("side-job-bonus", staked.name, staked.side_job_bonus, job))
    scores = play.roll_all("Credits earned", rolls, f"{phase.name}: {each} credits for each point.")
    for roll, score in zip(rolls, scores, strict=True):
        play.adjust(CREDITS, score * each, roll.label)
    if staked:
        play.adjust(CREDITS, staked.credits_per_takedown * record.out_of_action, staked.name)
    bounty = play.book.list_of(play.crew).bounty
    if bounty and sum(deeds.fighters_out for deeds in record.fought) >= bounty.takedowns:
        play.adjust(CREDITS, bounty.credits, "Claiming Bounties")
    if record.extras.credits:
        play.adjust(CREDITS, record.extras.credits, "Scenario reward")
        play.warn(f"{record.extras.credits} credits were entered as a scenario reward.")


def _loot(play: BattlePlay, extras: Extras) -> None:
    if extras.loot:
        item = Item(
            id=play.new_id("loot"),
            name=extras.loot,
            value=extras.loot_value,
            slots=extras.loot_slots,
        )
        play.change(Add(item, "Scenario reward, to the Stash"))
        play.warn(f"{item.name} ({item.value} credits) was entered as a scenario reward.")


def _reputation(play: BattlePlay, extras: Extras, lost_territory: bool) -> None:
    """Gains come first, and losses stop at the floor."""
    phase = play.book.phases[play.facts.phase]
    if play.facts.own.result is Result.WON:
        play.adjust(REPUTATION, phase.reputation_for_win, "Victory")
    play.adjust(REPUTATION, extras.reputation_gained, "Scenario reward")
    losses = {
        "Territory lost": phase.reputation_for_lost_territory if lost_territory else 0,
        "Scenario penalty": extras.reputation_lost,
    }
    floor = play.counters[REPUTATION].floor
    for reason, loss in losses.items():
        spare = play.crew.count(REPUTATION) - floor
        play.adjust(REPUTATION, -min(loss, spare), reason)
        if loss > spare:
            play.note(f"{reason}: Reputation stops at {floor}.")


def _experience(play: BattlePlay, deeds: Deeds) -> None:
    numbers, model = play.book.numbers, deeds.model
    sources = {
        "Took part": numbers.xp_took_part,
        "Seriously Injured an enemy": numbers.xp_serious_injury * deeds.injured,
        "Took an enemy Out of Action": numbers.xp_out_of_action * deeds.out_of_action,
        "Elite enemy": numbers.xp_elite_bonus * deeds.elite_takedowns,
        "On a Charge": play.book.list_of(play.crew).charge_xp * deeds.charges,
        "Assistance": numbers.xp_assistance * deeds.assists,
        "Objective": numbers.xp_objective if deeds.objective else 0,
        "Other": deeds.other_xp,
    }
    for reason, xp in sources.items():
        play.adjust(XP, xp, reason, model)
    play.adjust(BATTLES, 1, "", model)
    play.adjust(TAKEDOWNS, deeds.out_of_action, "", model)
    if model.is_a(SPYRER):
        play.adjust(KILLS, deeds.fighters_out, "", model)
