"""The arbitrator's change to a report, however old. It keeps its place in the standings."""

from collections.abc import Collection

from campaigns.core.access import Actor
from campaigns.core.notices.outbox import Topic
from campaigns.corrections.correcting import USUAL, Effects, Ruling, correcting
from campaigns.corrections.deals import payments_of
from campaigns.corrections.retelling import Mistake
from campaigns.corrections.rewriting import set_stake
from campaigns.corrections.worlds import Terms
from campaigns.models import Battle, FeedItem, Sequence, Side
from campaigns.play.battles import claims, meetings, reporting, results, stakes
from campaigns.play.battles import services as battles
from campaigns.play.battles.selectors import headline
from campaigns.play.bounties import paying
from campaigns.play.rounds import fixtures
from rosters import ledger
from rosters.models import Crew
from rules.engine.refusal import Conflict, Refusal


def amend(
    actor: Actor,
    battle: Battle,
    revision: int,
    outcome: reporting.Outcome,
    reopen: Collection[Crew],
    ruling: Ruling,
) -> Effects:
    """Replay each finished side under a new result, and post the differences together.

    A side that is in `reopen`, or that now has a question to answer, goes back to its player.
    """
    with correcting(actor, ruling, battle) as correction:
        if battle.is_scheduled or battle.status == Battle.Status.VOID:
            raise Conflict(f"{battle} has no result to amend.")
        battles.check_revision(battle, revision)
        sides = battles.sides_of(battle)
        crews, told = [side.crew for side in sides], headline(battle, sides)
        reporting.check_winners(actor.campaign, crews, outcome)
        if not set(reopen) <= set(crews) or (reopen and not battle.has_sequences):
            raise Refusal("Only a side that fought can be reopened.", field="reopen")
        if rosterless := [crew for crew in reopen if not crew.fighters.exists()]:
            raise Refusal(f"{rosterless[0].name} have no roster to write up.", field="reopen")
        battle.revision += 1
        key = ledger.Key(battle.pk, "amendment", battle.revision)
        reason = f"{battle} amended: {ruling.reason}"
        if battle.is_result_only:
            results.check_has_no_stake(outcome)
        else:
            details = outcome.details
            battle.details = meetings.clean_details(actor.campaign, crews, details, played=True)
        battle.scenario = outcome.scenario
        for side in sides:
            side.result, side.confirmed, side.dispute = outcome.result_for(side.crew), True, ""
        _restake(actor, battle, outcome)

        by_hand = [str(crew.pk) for crew in reopen]
        unearned, terms = paying.no_longer_earned(battle, sides), Terms.of(battle, sides)
        mistake = Mistake(battle.pk, terms=terms, by_hand=by_hand, struck=payments_of(unearned))
        retelling = correction.put_right(mistake, lambda crew: (key, reason))
        paying.release(unearned)
        set_stake(battle, retelling.twin.terms[battle.pk])
        battle.save()
        Side.objects.bulk_update(sides, ["result", "confirmed", "dispute"])
        _hand_back(retelling.reopened, ruling)
        again = {*reopen, *(sequence.crew for sequence in retelling.reopened)}
        battle.sides.filter(crew__in=again).update(finished=False)
        notes = correction.effects.notes
        notes += [
            f"{crew.name} go through their sequence again, with their dice kept."
            for crew in crews
            if crew in again
        ]
        was_told = battle.status == Battle.Status.APPROVED
        battles.settle(actor, battle, f"Amended the report: {ruling.reason}", unusual=True)
        fixtures.follow_verdict(battle)
        notes.insert(0, headline(battle, battles.sides_of(battle)))
        if notes[0] != told:
            battle.feed.filter(kind=FeedItem.Kind.RESULT).delete()
        news = " ".join([f"{actor.name} amended {str(battle).lower()} ({ruling.reason}).", *notes])
        correction.announce(news, crews, battle, Topic.RESULTS if was_told else None)
    return correction.effects


def _restake(actor: Actor, battle: Battle, outcome: reporting.Outcome) -> None:
    stake = outcome.stake
    if stake and stake != battle.stake:
        if stake.fixed:
            raise Refusal("That cannot be staked.", field="stake")
        stakes.check_unreserved(stake, claims.claims_in(battle.campaign).get(stake.pk), ())
    battle.stake, battle.stake_holder, battle.stake_taker = stake, None, None
    outcome.promise_stake(actor, battle)


def _hand_back(sequences: Collection[Sequence], ruling: Ruling) -> None:
    """Reopen sequences, storing how this ruling settles the later play that they may touch."""
    ways = (name for name, way in USUAL.items() if way is ruling.usual)
    on_conflict = "" if ruling.choices is None else next(ways)
    for sequence in sequences:
        sequence.status, sequence.on_conflict = Sequence.Status.REOPENED, on_conflict
        sequence.version += 1
        sequence.save(update_fields=["status", "on_conflict", "version"])
