"""The arbitrator's change to a report, however old. It keeps its place in the standings."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from django.utils.crypto import salted_hmac

from campaigns.access import Seat
from campaigns.battles import claims, meetings, reporting, stakes
from campaigns.battles import services as battles
from campaigns.battles.selectors import headline
from campaigns.corrections.ground import reroute
from campaigns.corrections.working import Correction, Effects, Ruling, came_after, correcting
from campaigns.cycles import turns
from campaigns.feed import headlines_of
from campaigns.models import Battle, Sequence, Side
from campaigns.rounds import fixtures
from campaigns.sequences import services as sequences
from campaigns.sequences.records import dice_log
from campaigns.sequences.sittings import sitting_for
from rosters import ledger
from rosters.models import Crew, Holding
from rules.engine.prompts import Rolls, WantedRoll
from rules.engine.refusal import Conflict, Refusal


def amend(
    seat: Seat,
    battle: Battle,
    revision: int,
    outcome: reporting.Outcome,
    reopen: Collection[Crew],
    ruling: Ruling,
) -> Effects:
    """Replay each finished side under a new result, and post the differences together.

    A side that is in `reopen`, or that now has a question to answer, goes back to its player.
    """
    with correcting(seat, ruling, came_after(battle.reported_at, battle.pk), battle) as correction:
        if battle.is_scheduled or battle.status == Battle.Status.VOID:
            raise Conflict(f"{battle} has no result to amend.")
        battles.check_revision(battle, revision)
        sides = battles.sides_of(battle)
        crews, told = [side.crew for side in sides], _told(battle, sides)
        reporting.check_winners(seat.campaign, crews, outcome)
        if not set(reopen) <= set(crews) or (reopen and battle.is_forfeit):
            raise Refusal("Only a side that fought can be reopened.", field="reopen")
        battle.revision += 1
        key = ledger.Key(battle.pk, "amendment", battle.revision)
        reason = f"{battle} amended: {ruling.reason}"
        battle.details = meetings.clean_details(seat.campaign, crews, outcome.details, played=True)
        battle.scenario = outcome.scenario
        for side in sides:
            side.result, side.confirmed, side.dispute = outcome.result_for(side.crew), True, ""
        _restake(correction, battle, sides, outcome, key, reason)
        battle.save()
        Side.objects.bulk_update(sides, ["result", "confirmed", "dispute"])

        for side in sides:
            if not _replay(correction, battle, side, by_hand=side.crew in reopen):
                battle.sides.filter(pk=side.pk).update(finished=False)
                note = f"{side.crew.name} go through their sequence again, with their dice kept."
                correction.effects.notes.append(note)
        correction.post(lambda crew: (key, reason))
        battles.settle(seat, battle, f"Amended the report: {ruling.reason}", unusual=True)
        for side in (sides := battles.sides_of(battle)):
            turns.follow_status(side.crew, battle)
        fixtures.follow_verdict(battle)
        battle.stories.filter(text__in=told - _told(battle, sides)).delete()
        correction.effects.notes.insert(0, headline(battle, sides))
        news = f"{seat.name} amended {str(battle).lower()} ({ruling.reason})."
        correction.announce(" ".join([news, *correction.effects.notes]), crews, battle)
    return correction.effects


def _told(battle: Battle, sides: list[Side]) -> set[str]:
    return {headline(battle, sides), *(t for s in battle.sequences.all() for t in headlines_of(s))}


def _restake(
    correction: Correction,
    battle: Battle,
    sides: list[Side],
    outcome: reporting.Outcome,
    key: ledger.Key,
    reason: str,
) -> None:
    def send(holding: Holding, was: Crew | None, should: Crew | None) -> None:
        reroute(correction, holding, was, should, battle.reported_at, key, reason)

    stake, left_with = outcome.stake, battle.stake_taker or battle.stake_holder
    battle.stake_winner = outcome.stake_winner if outcome.shares_a_stake else None
    if stake != battle.stake:
        if stake and stake.fixed:
            raise Refusal("That cannot be staked.", field="stake")
        if stake:
            stakes.check_unreserved(stake, claims.claims_in(battle.campaign).get(stake.pk), ())
        if battle.stake:
            send(battle.stake, left_with, battle.stake_holder)
        held = (s.crew for s in sides if stake and str(stake.pk) in s.before["holdings"])
        battle.stake = stake
        battle.stake_holder = left_with = next(held, None)
    battle.stake_taker = stakes.rightful_taker(battle, sides)
    if battle.stake:
        send(battle.stake, left_with, battle.stake_taker or battle.stake_holder)


def _replay(correction: Correction, battle: Battle, side: Side, *, by_hand: bool) -> bool:
    """Take a finished side's difference into the correction. False if its player must do that."""
    sequence = battles.write_ups(battle).filter(crew=side.crew).first()
    if sequence is None or sequence.status != Sequence.Status.FINISHED:
        return not by_hand
    sequence.campaign, sequence.battle = battle.campaign, battle
    sitting = sitting_for(sequence)
    run = sitting.run()
    while isinstance(run.prompt, Rolls) and not by_hand:
        roll = run.prompt.rolls[0]
        seat = replace(correction.seat, chance=_KeptDice(sequence, roll))
        reply = sequences.Reply(run.prompt.key, sequence.version, roll=[roll.key])
        sitting, run = sequences.apply_reply(seat, sequence, sitting, run, reply)
        line = next((line for line in run.transcript if line.key == roll.key), None)
        thrown = ", ".join(map(str, sitting.answers[roll.key]))
        rolled = f"{side.crew.name} now roll {roll.dice.name} for {roll.label}: {thrown}"
        correction.effects.notes.append(f"{rolled} ({line.text})." if line else f"{rolled}.")
    if by_hand or run.prompt:
        sequence.status, sequence.version = Sequence.Status.REOPENED, sequence.version + 1
        sequence.save(update_fields=["status", "version"])
        return False
    for crew, changes in sequences.to_post(sequence, sitting, run).items():
        correction.of(crew).take(changes)
    sequences.close(sequence, sitting, run)
    return True


class _KeptDice(Random):
    """For a roll whose number of dice has changed: the faces already thrown, then fresh ones.

    The fresh ones are fixed by the site's secret, so that previewing again does not roll again.
    """

    def __init__(self, sequence: Sequence, roll: WantedRoll) -> None:
        super().__init__(salted_hmac(__name__, f"{sequence.pk} {roll.key}").hexdigest())
        log = dice_log(sequence)
        earlier = (r for r in (*log.standing, *log.abandoned) if not r.replaced)
        alike = (
            r
            for r in earlier
            if _but_for_count(r.key, r.dice) == _but_for_count(roll.key, roll.dice.name)
        )
        self._kept = list(next((each.faces for each in alike), ()))

    def randint(self, a: int, b: int) -> int:
        return self._kept.pop(0) if self._kept else super().randint(a, b)


def _but_for_count(key: str, dice: str) -> str:
    return key.replace(f":{dice}:", f":{dice.lstrip('0123456789')}:")
