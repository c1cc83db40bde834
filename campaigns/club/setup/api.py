"""Campaigns and their settings."""

from dataclasses import fields
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.setup import services
from campaigns.club.setup.serializers import CampaignSerializer, NewCampaignBody, SettingsBody
from campaigns.core.access import Need, seat_in, signed_in
from campaigns.core.api.inputs import body
from campaigns.core.api.pagination import lists, page
from campaigns.site.todo import seats_of


@lists(CampaignSerializer)
def list_campaigns(request: Request) -> Response:
    """Your campaigns, newest first."""
    return page(request, seats_of(signed_in(request.user)), CampaignSerializer)


@extend_schema(request=NewCampaignBody, responses={201: CampaignSerializer})
def create_campaign(request: Request) -> Response:
    """Start a campaign, as its arbitrator."""
    user = signed_in(request.user)
    given = body(NewCampaignBody, request)
    game = given.pop("game")
    seat = services.create_campaign(user, game, services.Settings(**given))
    return Response(CampaignSerializer(seat).data, status=201)


@extend_schema(responses=CampaignSerializer)
def read_campaign(request: Request, campaign_id: UUID) -> Response:
    """A campaign's settings, and your role in it."""
    return Response(CampaignSerializer(seat_in(request.user, campaign_id, Need.VIEW)).data)


@extend_schema(request=SettingsBody, responses=CampaignSerializer)
def change_settings(request: Request, campaign_id: UUID) -> Response:
    """Change some of a campaign's settings."""
    seat = seat_in(request.user, campaign_id, Need.ARBITRATE)
    current = {each.name: getattr(seat.campaign, each.name) for each in fields(services.Settings)}
    services.change_settings(seat, services.Settings(**current | body(SettingsBody, request)))
    return Response(CampaignSerializer(seat).data)
