"""Campaigns and their settings."""

from dataclasses import fields
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.setup import services
from campaigns.club.setup.serializers import CampaignSerializer, NewCampaignBody, SettingsBody
from campaigns.core.access import Need, actor_in, actors_for, signed_in
from campaigns.core.api.inputs import body
from campaigns.core.api.pagination import lists, page


@lists(CampaignSerializer)
def list_campaigns(request: Request) -> Response:
    """Your campaigns, newest first."""
    return page(request, actors_for(signed_in(request.user)), CampaignSerializer)


@extend_schema(request=NewCampaignBody, responses={201: CampaignSerializer})
def create_campaign(request: Request) -> Response:
    """Start a campaign, as its arbitrator."""
    user = signed_in(request.user)
    given = body(NewCampaignBody, request)
    game, first = given.pop("game"), given.pop("first_cycle")
    actor = services.create_campaign(user, game, services.Settings(**given), first_cycle=first)
    return Response(CampaignSerializer(actor).data, status=201)


@extend_schema(responses=CampaignSerializer)
def read_campaign(request: Request, campaign_id: UUID) -> Response:
    """A campaign's settings, and your role in it."""
    return Response(CampaignSerializer(actor_in(request.user, campaign_id, Need.VIEW)).data)


@extend_schema(request=SettingsBody, responses=CampaignSerializer)
def change_settings(request: Request, campaign_id: UUID) -> Response:
    """Change some of a campaign's settings."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    current = {each.name: getattr(actor.campaign, each.name) for each in fields(services.Settings)}
    services.change_settings(actor, services.Settings(**current | body(SettingsBody, request)))
    return Response(CampaignSerializer(actor).data)
