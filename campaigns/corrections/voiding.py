"""Undoing all that a report did."""

from django.core.exceptions import PermissionDenied

from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import Topic
from campaigns.corrections.correcting import Effects, Ruling, correcting
from campaigns.corrections.retelling import Mistake
from campaigns.models import Battle, Sequence
from campaigns.play.battles import services as battles
from campaigns.play.bounties import paying
from campaigns.play.rounds import fixtures
from campaigns.play.rounds.following import follow_wins
from campaigns.play.standings.counting import recount
from rosters import ledger
from rules.engine.refusal import Conflict


def void(actor: Actor, battle: Battle, ruling: Ruling) -> Effects:
    with correcting(actor, ruling, battle) as correction:
        if battle.status == Battle.Status.VOID:
            raise Conflict(f"{battle} is already void.")
        battle.revision += 1
        key, reason = (
            ledger.Key(battle.pk, "void", battle.revision),
            f"{battle} voided: {ruling.reason}",
        )
        correction.put_right(Mistake(battle.pk, is_void=True), lambda crew: (key, reason))

        unfinished = battle.sequences.exclude(status=Sequence.Status.FINISHED)
        unfinished.update(status=Sequence.Status.CANCELLED)
        topic = Topic.RESULTS if battle.status == Battle.Status.APPROVED else None
        battle.live.call_off()
        paying.release(battle.bounties.all())
        battle.status, battle.stake_taker = Battle.Status.VOID, None
        battles.log(actor, battle, f"Voided the report: {ruling.reason}")
        crews = [side.crew for side in battles.sides_of(battle)]
        recount(crews)
        fixtures.follow_verdict(battle)
        follow_wins(actor.campaign)
        battle.feed.all().delete()
        between = " and ".join(crew.name for crew in crews)
        news = f"{actor.name} voided {str(battle).lower()}, between {between} ({ruling.reason})"
        correction.announce(news, crews, battle, topic)
    return correction.effects


def call_off(actor: Actor, battle: Battle) -> None:
    """Either side may drop a battle that has no result. What was spent on it comes back."""
    with locked(actor.campaign, battle):
        if not any(actor.controls(side.crew) for side in battles.sides_of(battle)):
            raise PermissionDenied("Only its players or the arbitrator can call it off.")
        if not battle.is_scheduled:
            raise Conflict(f"{battle} is {battle.status}, so it cannot be called off.")
        void(actor, battle, Ruling("called off", choices={}))
