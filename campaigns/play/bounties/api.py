"""Bounties on a crew or a fighter."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, actor_in, row_for
from campaigns.core.api.inputs import (
    Body,
    InCampaign,
    body,
    once_field,
    text_of,
)
from campaigns.core.api.outputs import CrewNameSerializer, Shape
from campaigns.core.api.pagination import lists, page
from campaigns.models import Bounty
from campaigns.play.bounties import services
from rosters.models import Fighter
from web.limits import limits_of


class BountyBody(Body):
    id = once_field()
    target = InCampaign("crews")
    fighter = serializers.UUIDField(allow_null=True, default=None, help_text="One of the target's.")
    amount = serializers.IntegerField(**limits_of(Bounty, "amount"))
    counter = text_of(Bounty, "counter", required=False, help_text="By default, the game's money.")
    terms = text_of(Bounty, "terms", required=False, allow_blank=True)

    def validate_fighter(self, fighter_id: UUID | None) -> Fighter | None:
        ours = Fighter.objects.filter(crew__campaign=self.context["campaign"])
        if fighter_id and not ours.filter(pk=fighter_id).exists():
            raise serializers.ValidationError("Nobody with that id is in this campaign.")
        return ours.get(pk=fighter_id) if fighter_id else None


class BountyClaimBody(Body):
    battle = InCampaign("battles")
    crew = InCampaign("crews")


class BountySerializer(Shape):
    id = serializers.UUIDField()
    text = serializers.CharField(source="__str__")
    status = serializers.ChoiceField(["open", "claimed", "paid"])
    target = CrewNameSerializer()
    fighter = serializers.UUIDField(source="fighter_id", allow_null=True)
    counter = serializers.CharField()
    amount = serializers.IntegerField()
    terms = serializers.CharField()
    battle = serializers.UUIDField(source="battle_id", allow_null=True)
    claimant = serializers.UUIDField(source="claimant_id", allow_null=True)


@lists(BountySerializer)
def list_bounties(request: Request, campaign_id: UUID) -> Response:
    """A campaign's bounties, oldest first."""
    bounties = actor_in(request.user, campaign_id, Need.VIEW).campaign.bounties
    return page(request, bounties.select_related("target", "fighter"), BountySerializer)


@extend_schema(request=BountyBody, responses={201: BountySerializer})
def place_bounty(request: Request, campaign_id: UUID) -> Response:
    """Offer a price for beating a crew, or for taking down one of its fighters."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    bounty = services.place(actor, services.Price(**body(BountyBody, request, actor.campaign)))
    return Response(BountySerializer(bounty).data, status=201)


@extend_schema(responses={204: None})
def withdraw_bounty(request: Request, bounty_id: UUID) -> Response:
    """Take down a bounty that nobody has claimed."""
    services.withdraw(*row_for(request.user, Bounty, bounty_id, Need.ARBITRATE))
    return Response(status=204)


@extend_schema(request=BountyClaimBody, responses=BountySerializer)
def claim_bounty(request: Request, bounty_id: UUID) -> Response:
    """Claim a bounty in a report. It is paid when the report is approved."""
    actor, bounty = row_for(request.user, Bounty, bounty_id, Need.PLAY)
    services.claim(actor, bounty, **body(BountyClaimBody, request, actor.campaign))
    bounty.refresh_from_db()
    return Response(BountySerializer(bounty).data)


@extend_schema(responses={204: None})
def drop_bounty_claim(request: Request, bounty_id: UUID) -> Response:
    """Drop a claim that has not been paid."""
    services.give_up(*row_for(request.user, Bounty, bounty_id, Need.PLAY))
    return Response(status=204)
