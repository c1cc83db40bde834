"""The address of your calendar feed."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.calendar import feed
from campaigns.core.access import Need, actor_in
from campaigns.core.api.outputs import Shape


class CalendarSerializer(Shape):
    url = serializers.URLField()


@extend_schema(responses=CalendarSerializer)
def read_calendar_address(request: Request, campaign_id: UUID) -> Response:
    """Your secret address for the campaign's calendar feed."""
    actor = actor_in(request.user, campaign_id, Need.MEMBER)
    return Response({"url": feed.address_for(request, actor)})


@extend_schema(request=None, responses=CalendarSerializer)
def renew_calendar_address(request: Request, campaign_id: UUID) -> Response:
    """Stop your address working, and get a new one."""
    actor = actor_in(request.user, campaign_id, Need.MEMBER)
    feed.renew_address(actor)
    return Response({"url": feed.address_for(request, actor)})
