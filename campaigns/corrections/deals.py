"""Taking back what is no report: a challenge declined at a cost, a trade, or a bounty."""

from collections.abc import Iterable

from django.urls import reverse

from campaigns.core.access import Actor
from campaigns.corrections.correcting import Effects, Ruling, correcting
from campaigns.corrections.retelling import Mistake
from campaigns.corrections.timeline import Whose, whose
from campaigns.models import Bounty, Challenge, Trade
from campaigns.play.bounties import paying
from rosters import ledger
from rosters.models import Entry
from rules.engine.changes import Change
from rules.engine.refusal import Conflict
from web.names import in_a_list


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


def void_trade(actor: Actor, trade: Trade, ruling: Ruling) -> Effects:
    with correcting(actor, ruling, trade) as correction:
        if trade.status != Trade.Status.DONE:
            raise Conflict(f"This trade is {trade.get_status_display().lower()}.")
        key, reason = ledger.Key(trade.pk, "void"), f"Trade voided: {ruling.reason}"
        correction.put_right(Mistake(trade.pk, is_void=True), lambda crew: (key, reason))
        trade.status = Trade.Status.VOID
        trade.save(update_fields=["status"])
        crews = [party.crew for party in trade.parties.select_related("crew")]
        news = f"{actor.name} voided a trade between {in_a_list(crews)} ({ruling.reason})"
        correction.announce(news, crews, None, None)
    return correction.effects


def void_bounty(actor: Actor, bounty: Bounty, ruling: Ruling) -> Effects:
    """Take its payment back. It can then be claimed again."""
    with correcting(actor, ruling, bounty) as correction:
        if not (payment := bounty.payment):
            raise Conflict("This bounty has not been paid.")
        key = ledger.Key(payment.source, f"undo {payment.purpose}")
        mistake = Mistake(payment.source, struck=payments_of([bounty]))
        correction.put_right(mistake, lambda crew: (key, f"Bounty taken back: {ruling.reason}"))
        news = f"{actor.name} took back the bounty of {bounty} ({ruling.reason})"
        correction.announce(news, [payment.crew], None, None)
        paying.release([bounty])
    return correction.effects


def payments_of(bounties: Iterable[Bounty]) -> dict[Whose, list[Change]]:
    payments = (bounty.payment for bounty in bounties if bounty.payment)
    return {whose(entry): ledger.changes_of(entry) for entry in payments}


def page_to_undo(entry: Entry) -> str:
    """The address that undoes an entry, if it is part of something that is undone as one."""
    if entry.purpose in (Trade.OUT, Trade.IN):
        return reverse("trade", args=[entry.source])
    if entry.purpose.startswith(paying.PAYMENT):
        return reverse("bounties", args=[entry.crew.campaign_id])
    return ""
