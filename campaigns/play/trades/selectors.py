"""Reading trades. An offer is seen only by its crews' players and by the arbitrator."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery, UUIDField
from django.http import Http404
from django.urls import reverse

from campaigns.core.access import Actor, Need, Visitor, row_for
from campaigns.models import Party, Trade
from rosters.models import Crew


def trades_seen_by(actor: Actor) -> QuerySet[Trade]:
    trades = actor.campaign.trades.prefetch_related("parties__crew")
    own = Party.objects.filter(crew__owner=actor.user, crew__owner__isnull=False).values("trade")
    is_made = Q(status__in=[Trade.Status.DONE, Trade.Status.VOID])
    return trades if actor.arbitrates else trades.filter(is_made | Q(pk__in=own))


def trade_for(visitor: Visitor, trade_id: UUID) -> tuple[Actor, Trade]:
    actor, trade = row_for(visitor, Trade, trade_id, Need.VIEW)
    if seen := trades_seen_by(actor).filter(pk=trade.pk).first():
        return actor, seen
    raise Http404


def with_offers(crews: QuerySet[Crew]) -> QuerySet[Crew]:
    """Mark each crew with the oldest trade that it has yet to answer, at no extra query."""
    waiting = Party.objects.filter(
        crew=OuterRef("pk"), has_accepted=False, trade__status=Trade.Status.OFFERED
    )
    oldest = waiting.order_by("pk").values("trade")[:1]
    return crews.annotate(offered_trade=Subquery(oldest, output_field=UUIDField()))


def tasks(crews: Iterable[Crew]) -> Iterator[tuple[str, str]]:
    """For crews loaded `with_offers`."""
    for crew in crews:
        if trade_id := vars(crew)["offered_trade"]:
            yield f"Answer the trade offered to {crew.name}", reverse("trade", args=[trade_id])
