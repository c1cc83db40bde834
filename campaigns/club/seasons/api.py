"""Ending a campaign, reopening it, and starting its next season."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.seasons import selectors, services
from campaigns.club.setup.serializers import CampaignSerializer
from campaigns.core.access import Need, actor_in
from campaigns.core.api.inputs import Body, body, text_of
from campaigns.core.api.outputs import CrewNameSerializer, Shape, page_url
from campaigns.models import Campaign


class LooseEndSerializer(Shape):
    id = serializers.UUIDField(source="pk")
    name = serializers.CharField(source="__str__")
    url = page_url()


class LooseEndsSerializer(Shape):
    battles = LooseEndSerializer(many=True, help_text="Neither approved nor void.")
    tables = LooseEndSerializer(many=True, help_text="Not yet filed as reports.")
    founding = CrewNameSerializer(many=True)
    late = CrewNameSerializer(many=True, help_text="Still finishing the end of the cycle.")
    cycle = serializers.IntegerField(source="cycle.number", allow_null=True)
    cycles_left = serializers.IntegerField(help_text="After the current one.")
    matches_left = serializers.IntegerField(help_text="In the schedule.")


class SeasonBody(Body):
    name = text_of(Campaign, "name")
    with_members = serializers.BooleanField(default=False, help_text="They keep their roles.")


@extend_schema(responses=LooseEndsSerializer)
def preview_ending(request: Request, campaign_id: UUID) -> Response:
    """What ending the campaign now would leave undone."""
    campaign = actor_in(request.user, campaign_id, Need.ARBITRATE).campaign
    return Response(LooseEndsSerializer(selectors.outstanding(campaign)).data)


@extend_schema(request=None, responses=CampaignSerializer)
def end_campaign(request: Request, campaign_id: UUID) -> Response:
    """End the campaign: no new battles or crews, and no deadlines."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.end(actor)
    return Response(CampaignSerializer(actor).data)


@extend_schema(request=None, responses=CampaignSerializer)
def reopen_campaign(request: Request, campaign_id: UUID) -> Response:
    """Carry on with a campaign that has ended."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.reopen(actor)
    return Response(CampaignSerializer(actor).data)


@extend_schema(request=SeasonBody, responses={201: CampaignSerializer})
def start_next_season(request: Request, campaign_id: UUID) -> Response:
    """Start a campaign with this one's settings and house rules."""
    actor = actor_in(request.user, campaign_id, Need.OWN)
    new = services.start_next_season(actor, **body(SeasonBody, request))
    return Response(CampaignSerializer(new).data, status=201)
