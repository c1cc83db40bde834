"""Undoing all that a report did."""

from campaigns.core.access import Seat
from campaigns.core.notices.outbox import Topic
from campaigns.corrections.correcting import Effects, Ruling, correcting
from campaigns.corrections.retelling import Mistake
from campaigns.models import Battle, Sequence
from campaigns.play.battles import services as battles
from campaigns.play.rounds import fixtures
from campaigns.play.rounds.following import follow_wins
from rosters import ledger
from rules.engine.refusal import Conflict


def void(seat: Seat, battle: Battle, ruling: Ruling) -> Effects:
    with correcting(seat, ruling, battle) as correction:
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
        battle.status, battle.stake_taker = Battle.Status.VOID, None
        battles.log(seat, battle, f"Voided the report: {ruling.reason}")
        crews = [side.crew for side in battles.sides_of(battle)]
        fixtures.follow_verdict(battle)
        follow_wins(seat.campaign)
        battle.stories.all().delete()
        between = " and ".join(crew.name for crew in crews)
        news = f"{seat.name} voided {str(battle).lower()}, between {between} ({ruling.reason})"
        correction.announce(news, crews, battle, topic)
    return correction.effects
