"""The Post-battle Sequence, for one side."""

from collections.abc import Mapping

from rules.engine.crew import FighterStatus
from rules.engine.facts import Result
from rules.engine.fields import Option
from rules.engine.refusal import Refusal
from rules.engine.script import Script
from rules.necromunda import downtime
from rules.necromunda.battle_record import Ended, Record, record_battle
from rules.necromunda.book import BattlePlay
from rules.necromunda.leaving import appoint_leader, offer_retirement, strike_off
from rules.necromunda.rewards import receive_rewards
from rules.necromunda.terms import (
    CLAIMED,
    DOWNTIME,
    ELITE,
    ELITES_CLAIMED,
    ELITES_FELL,
    FELL,
    OUT_OF_ACTION,
    VEHICLE,
)
from rules.necromunda.wrap_up import Death, wrap_up


def post_battle(play: BattlePlay) -> None:
    if play.facts.phase == DOWNTIME:
        raise Refusal("No battles are fought in Downtime.")

    play.step("Wrap-up")
    record = record_battle(play)
    deaths = wrap_up(play, record)

    play.step("Reassign Territory")
    lost_territory = _reassign_territory(play)

    play.step("Receive Rewards")
    receive_rewards(play, record, lost_territory=lost_territory)

    play.step("Clean House")
    downtime.lapse(play)
    _bury(play, deaths, record)
    offer_retirement(play)
    appoint_leader(play)

    play.step("Report Results")
    play.tally(OUT_OF_ACTION, record.out_of_action)
    play.tally(CLAIMED, record.out_of_action)
    play.tally(FELL, len(record.who_ended(Ended.OUT)))
    play.tally(ELITES_CLAIMED, sum(deeds.elite_takedowns for deeds in record.fought))
    play.tally(ELITES_FELL, sum(model.is_a(*ELITE) for model in record.who_ended(Ended.OUT)))
    play.note(f"Enemies taken Out of Action: {record.out_of_action}.")


def _reassign_territory(play: BattlePlay) -> bool:
    """Say where the stake goes, and whether this gang loses it. It moves once all confirm."""
    facts, stake = play.facts, play.facts.stake
    if stake is None:
        play.skip("No Territory was staked.")
        return False
    sides, name = (facts.own, *facts.enemies), stake.holding.name
    taker = facts.stake_taker
    if taker:
        play.highlight(f"{taker.name} take the {name}.")
    elif stake.holder:
        holder = next(side.crew for side in sides if side.crew.id == stake.holder)
        play.highlight(f"{holder.name} keep the {name}.")
    else:
        play.highlight(f"The {name} stays unclaimed.")
    return bool(taker) and stake.holder == play.crew.id


def _bury(play: BattlePlay, deaths: list[Death], record: Record) -> None:
    at_stake = any(play.crew.gear(d.model.id) for d in deaths if not d.model.is_a(VEHICLE))
    saved = at_stake and _held_the_table(play, record)
    for death in deaths:
        with play.fate_of(death.model, FighterStatus.DEAD):
            strike_off(play, death.model, FighterStatus.DEAD, death.cause, gear_saved=saved)
            fate = "was destroyed" if death.model.is_a(VEHICLE) else "died"
            play.headline(f"{death.model.name} of {play.crew.name} {fate} ({death.cause}).")


def _held_the_table(play: BattlePlay, record: Record) -> bool:
    if all(deeds.ended == Ended.OUT for deeds in record.fought):
        play.highlight("Nobody was left on the battlefield, so the dead's equipment is lost.")
        return False
    choices = [
        Option("yes", "Yes", "The dead's equipment goes to the Stash"),
        Option("no", "No", "Their equipment is lost"),
    ]
    title = "Did you have a model on the battlefield at the end?"
    likely = "yes" if play.facts.own.result is not Result.LOST else None
    return play.choose("held-the-table", title, choices, default=likely) == "yes"


def cross_check(tallies: Mapping[str, Mapping[str, int]]) -> list[str]:
    """Find any gang whose takedowns do not fit its enemies' casualties."""
    found = []
    for name, own in tallies.items():
        others = [other for gang, other in tallies.items() if gang != name]
        fell, claimed = (sum(each.get(key, 0) for each in others) for key in (FELL, CLAIMED))
        elites = sum(each.get(ELITES_FELL, each.get(FELL, 0)) for each in others)
        if own.get(CLAIMED, 0) > fell:
            found.append(
                f"{name} claim {own[CLAIMED]} Out of Action, but their enemies lost {fell}."
            )
        elif own.get(ELITES_CLAIMED, 0) > elites:
            found.append(
                f"{name} claim {own[ELITES_CLAIMED]} of theirs as elite, "
                f"but their enemies lost {elites} such."
            )
        if own.get(FELL, 0) > claimed:
            found.append(
                f"{name} lost {own[FELL]}, but their enemies claim {claimed}. "
                "Unless it was a fall or a hazard, somebody is owed XP."
            )
    return found


POST_BATTLE = Script(
    "Post-battle Sequence",
    ("Wrap-up", "Reassign Territory", "Receive Rewards", "Clean House", "Report Results"),
    post_battle,
)
