"""Trades between crews."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, actor_in, row_for
from campaigns.core.api.inputs import (
    Body,
    InCampaign,
    OneLine,
    ShortList,
    body,
    once_field,
    text_of,
)
from campaigns.core.api.outputs import CrewNameSerializer, Shape, page_url
from campaigns.core.api.pagination import lists, page
from campaigns.models import Trade
from campaigns.play.trades import selectors, services
from rules.site.trades import MOST_AMOUNT, MOST_GIVES, Give

THINGS = ("item", "holding", "captive")


class GiveBody(Body):
    """A `counter` with an `amount`, or else one `item`, `holding` or `captive`."""

    to = InCampaign("crews")
    counter = OneLine(max_length=40, required=False)
    amount = serializers.IntegerField(min_value=1, max_value=MOST_AMOUNT, required=False)
    item = serializers.UUIDField(required=False)
    holding = serializers.UUIDField(required=False)
    captive = serializers.UUIDField(required=False, help_text="A fighter whom the giver holds.")

    def get_fields(self) -> dict[str, Any]:
        return {"from": InCampaign("crews"), **super().get_fields()}

    def validate(self, attrs: dict[str, Any]) -> Give:
        giver, taker = str(attrs.pop("from").pk), str(attrs.pop("to").pk)
        if set(attrs) == {"counter", "amount"}:
            return Give(giver, taker, attrs["counter"], attrs["amount"])
        if len(attrs) == 1 and set(attrs) <= set(THINGS):
            thing: dict[str, Any] = {kind: str(key) for kind, key in attrs.items()}
            return Give(giver, taker, **thing)
        message = "Send a counter with an amount, or else one item, holding or captive."
        raise serializers.ValidationError(message)


class TradeBody(Body):
    id = once_field()
    gives = ShortList(child=GiveBody(), min_length=1, max_length=MOST_GIVES)
    note = text_of(Trade, "note", default="", allow_blank=True)
    offer = serializers.BooleanField(
        default=False, help_text="For an arbitrator: leave it for the crews to accept."
    )


class AcceptanceBody(Body):
    crew = InCampaign("crews", default=None, help_text="By default, all that you act for.")


class GiveSerializer(Shape):
    to = serializers.UUIDField(source="taker")
    counter = serializers.CharField()
    amount = serializers.IntegerField()
    item = serializers.CharField()
    holding = serializers.CharField()
    captive = serializers.CharField()
    text = serializers.CharField()

    def get_fields(self) -> dict[str, Any]:
        return {"from": serializers.UUIDField(source="giver"), **super().get_fields()}


class PartySerializer(Shape):
    crew = CrewNameSerializer()
    has_accepted = serializers.BooleanField()


class TradeSerializer(Shape):
    id = serializers.UUIDField()
    url = page_url()
    status = serializers.ChoiceField(Trade.Status.choices)
    gives = GiveSerializer(many=True, source="lines")
    parties = PartySerializer(many=True)
    note = serializers.CharField()
    at = serializers.DateTimeField()


@lists(TradeSerializer)
def list_trades(request: Request, campaign_id: UUID) -> Response:
    """The trades that were made, and the offers that concern you, newest first."""
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    return page(request, selectors.trades_seen_by(actor), TradeSerializer)


@extend_schema(request=TradeBody, responses={201: TradeSerializer})
def propose_trade(request: Request, campaign_id: UUID) -> Response:
    """Offer a trade. An arbitrator's is made at once."""
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    given = body(TradeBody, request, actor.campaign)
    trade = services.propose(
        actor, given["gives"], given["id"], given["note"], as_offer=given["offer"]
    )
    return Response(TradeSerializer(trade).data, status=201)


@extend_schema(responses=TradeSerializer)
def read_trade(request: Request, trade_id: UUID) -> Response:
    """A trade, and who has accepted it."""
    return Response(TradeSerializer(selectors.trade_for(request.user, trade_id)[1]).data)


@extend_schema(request=AcceptanceBody, responses=TradeSerializer)
def accept_trade(request: Request, trade_id: UUID) -> Response:
    """Accept an offer. It is made when every crew has, if each still has what it gives."""
    actor, trade = row_for(request.user, Trade, trade_id, Need.PLAY)
    services.accept(actor, trade, **body(AcceptanceBody, request, actor.campaign))
    return Response(TradeSerializer(trade).data)


@extend_schema(request=None, responses=TradeSerializer)
def decline_trade(request: Request, trade_id: UUID) -> Response:
    """Decline an offer, or withdraw your own."""
    actor, trade = row_for(request.user, Trade, trade_id, Need.PLAY)
    services.call_off(actor, trade)
    return Response(TradeSerializer(trade).data)
