"""Offering, accepting and calling off a trade, which is made for all its crews or for none."""

from collections.abc import Sequence
from uuid import UUID

from django.core.exceptions import PermissionDenied

from campaigns.core.access import Actor
from campaigns.core.feed import announce, tell_officials, tell_owners
from campaigns.core.locking import locked
from campaigns.core.receipts import Once
from campaigns.models import Campaign, Party, Trade
from campaigns.play.crews.holdings import check_unpromised
from campaigns.play.cycles import timetable
from rosters import ledger
from rosters.models import Crew
from rosters.snapshots import snapshot
from rules.engine.refusal import Conflict, Refusal
from rules.site.trades import GIVES, Exchange, Give
from web.names import in_a_list

Status = Trade.Status


def propose(
    actor: Actor, gives: Sequence[Give], trade_id: UUID, note: str = "", *, as_offer: bool = False
) -> Trade:
    """An arbitrator's trade is made at once, unless it is put `as_offer`."""
    campaign = actor.campaign
    once = Once(campaign, trade_id, "trade", [[*map(vars, gives)], note])
    with locked(campaign):
        crews = _parties_to(campaign, gives)
        if not actor.arbitrates and not any(map(actor.owns, crews)):
            raise PermissionDenied(f"You can only trade for your own {campaign.game.words.crew}.")
        if once.made_before():
            return campaign.trades.get(pk=trade_id)
        once.check_unused(Trade.objects.all())
        if not actor.arbitrates:
            timetable.check_running(campaign)
        exchange = _worked_out(campaign, gives, trade_id)
        told = GIVES.dump_python(exchange.told, mode="json")
        trade = campaign.trades.create(id=trade_id, gives=told, note=note, by=actor.user)
        once.record(trade.pk)
        is_ruling = actor.arbitrates and not as_offer
        Party.objects.bulk_create(
            Party(trade=trade, crew=crew, has_accepted=is_ruling or actor.owns(crew))
            for crew in crews
        )
        if is_ruling:
            _make(actor, trade, exchange)
        else:
            _tell(actor, trade, f"{actor.name} offered a trade: {trade}")
            if any(crew.owner_id is None for crew in crews):
                tell_officials(
                    actor, f"A trade awaits your answer: {trade}", trade.get_absolute_url()
                )
        return trade


def accept(actor: Actor, trade: Trade, crew: Crew | None = None) -> None:
    """For the user's crew, or for one that an arbitrator names. The last makes the trade."""
    with locked(actor.campaign, trade):
        own = _own_parties(actor, trade)
        if trade.status == Status.DONE:
            return
        _check_is_offered(trade)
        timetable.check_running(actor.campaign)
        if crew and crew not in (party.crew for party in own):
            raise PermissionDenied(f"You cannot accept for {crew.name}.")
        accepting = [party.pk for party in own if crew in (None, party.crew)]
        trade.parties.filter(pk__in=accepting).update(has_accepted=True)
        if not trade.parties.filter(has_accepted=False).exists():
            try:
                exchange = _worked_out(actor.campaign, trade.lines, trade.pk)
            except Refusal as refusal:
                raise Conflict(f"This trade can no longer be made. {refusal.message}") from None
            _make(actor, trade, exchange)


def call_off(actor: Actor, trade: Trade) -> None:
    """Any of its crews may, until it is made."""
    with locked(actor.campaign, trade):
        _own_parties(actor, trade)
        if trade.status == Status.DECLINED:
            return
        _check_is_offered(trade)
        trade.status = Status.DECLINED
        trade.save(update_fields=["status"])
        _tell(actor, trade, f"{actor.name} called off a trade: {trade}")


def _parties_to(campaign: Campaign, gives: Sequence[Give]) -> list[Crew]:
    keys = dict.fromkeys(key for give in gives for key in (give.giver, give.taker))
    crews = {str(crew.pk): crew for crew in campaign.crews.filter(pk__in=keys)}
    if len(crews) < len(keys):
        raise Refusal(f"That is not one of this campaign’s {campaign.game.words.crews}.")
    return [crews[key] for key in keys]


def _worked_out(campaign: Campaign, gives: Sequence[Give], trade_id: UUID) -> Exchange:
    parties = _parties_to(campaign, gives)
    if gone := [crew for crew in parties if not crew.is_active]:
        raise Refusal(f"{gone[0].name} is {gone[0].status}, so cannot trade.", field="gives")
    robbed = campaign.crews.filter(fighters__in=[give.captive for give in gives if give.captive])
    crews = {str(crew.pk): snapshot(crew) for crew in {*parties, *robbed}}
    exchange = Exchange(gives, crews, campaign.game, campaign.rulebook, trade_id)
    for holding in campaign.holdings.filter(pk__in=[g.holding for g in gives if g.holding]):
        check_unpromised(holding)
    return exchange


def _make(actor: Actor, trade: Trade, exchange: Exchange) -> None:
    campaign, parties = actor.campaign, _parties_to(actor.campaign, trade.lines)
    reason = f"Trade between {in_a_list(parties)}"
    for purpose, by_crew in ((Trade.OUT, exchange.out), (Trade.IN, exchange.into)):
        for crew in campaign.crews.filter(pk__in=list(by_crew)).order_by("created_at"):
            key = ledger.Key(trade.pk, purpose)
            ledger.post(crew, by_crew[str(crew.pk)], key, by=actor.user, reason=reason)
    trade.status, trade.gives = Status.DONE, GIVES.dump_python(exchange.told, mode="json")
    trade.save(update_fields=["status", "gives"])
    news = f"A trade is made. {trade} {trade.note}".strip()
    announce(campaign, news, crew=parties[0], by=actor.user)
    touched = campaign.crews.filter(pk__in=[*exchange.out, *(crew.pk for crew in parties)])
    tell_owners(actor, touched, news, trade.get_absolute_url())


def _own_parties(actor: Actor, trade: Trade) -> list[Party]:
    own = [party for party in trade.parties.select_related("crew") if actor.controls(party.crew)]
    if not own:
        raise PermissionDenied("Only its players or the arbitrator can answer a trade.")
    return own


def _check_is_offered(trade: Trade) -> None:
    if trade.status != Status.OFFERED:
        raise Conflict(f"This trade is {trade.get_status_display().lower()}.")


def _tell(actor: Actor, trade: Trade, news: str) -> None:
    tell_owners(actor, _parties_to(actor.campaign, trade.lines), news, trade.get_absolute_url())
