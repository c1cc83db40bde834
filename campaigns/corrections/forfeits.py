"""Taking back a challenge that was declined at a cost."""

from campaigns.core.access import Actor
from campaigns.corrections.correcting import Effects, Ruling, correcting
from campaigns.corrections.retelling import Mistake
from campaigns.models import Challenge
from rosters import ledger
from rules.engine.refusal import Conflict


def void_forfeit(actor: Actor, challenge: Challenge, ruling: Ruling) -> Effects:
    with correcting(actor, ruling, challenge) as correction:
        if challenge.status != Challenge.Status.FORFEITED:
            raise Conflict("Nothing is forfeit by this challenge.")
        key, reason = ledger.Key(challenge.pk, "void"), f"Challenge voided: {ruling.reason}"
        correction.put_right(Mistake(challenge.pk, is_void=True), lambda crew: (key, reason))
        challenge.status = Challenge.Status.WITHDRAWN
        challenge.save(update_fields=["status"])
        news = f"{actor.name} voided a forfeit: {challenge} ({ruling.reason})"
        correction.announce(news, list(challenge.crews), None, None)
    return correction.effects
