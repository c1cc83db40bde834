"""Taking back a challenge that was declined at a cost."""

from campaigns.core.access import Seat
from campaigns.corrections.correcting import Effects, Ruling, correcting
from campaigns.corrections.retelling import Mistake
from campaigns.models import Challenge
from rosters import ledger
from rules.engine.refusal import Conflict


def void_forfeit(seat: Seat, challenge: Challenge, ruling: Ruling) -> Effects:
    with correcting(seat, ruling, challenge) as correction:
        if challenge.status != Challenge.Status.FORFEITED:
            raise Conflict("Nothing is forfeit by this challenge.")
        key, reason = ledger.Key(challenge.pk, "void"), f"Challenge voided: {ruling.reason}"
        correction.put_right(Mistake(challenge.pk, is_void=True), lambda crew: (key, reason))
        challenge.status = Challenge.Status.WITHDRAWN
        challenge.save(update_fields=["status"])
        news = f"{seat.name} voided a forfeit: {challenge} ({ruling.reason})"
        correction.announce(news, list(challenge.crews), None, None)
    return correction.effects
