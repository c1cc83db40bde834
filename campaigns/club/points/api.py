"""The arbitrator's own columns, and points in them."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.points import services
from campaigns.core.access import Need, actor_in, row_for
from campaigns.core.api.inputs import (
    Body,
    InCampaign,
    OneLine,
    ShortList,
    body,
    once_field,
    reason_field,
    text_of,
)
from campaigns.core.api.outputs import CrewNameSerializer, Pair, Shape
from campaigns.core.api.pagination import lists, page
from campaigns.models import Points
from campaigns.play.standings.measures import LONGEST_OWN_COLUMN
from web.limits import limits_of

MOST_AT_ONCE = 200


class OwnColumnBody(Body):
    name = OneLine(max_length=LONGEST_OWN_COLUMN)


class PointsBody(Body):
    id = once_field()
    crews = ShortList(child=InCampaign("crews"), max_length=MOST_AT_ONCE)
    column = text_of(Points, "column", help_text="Its key.")
    amount = serializers.IntegerField(**limits_of(Points, "amount"))
    reason = reason_field()


class OwnColumnSerializer(Pair):
    key = serializers.CharField(help_text="A measure's key, for the standings' layout.")
    name = serializers.CharField()


class PointsSerializer(Shape):
    id = serializers.UUIDField()
    crew = CrewNameSerializer()
    column = serializers.CharField()
    amount = serializers.IntegerField()
    reason = serializers.CharField()
    at = serializers.DateTimeField()


@lists(OwnColumnSerializer)
def list_own_columns(request: Request, campaign_id: UUID) -> Response:
    """The columns that the arbitrator has added."""
    columns = actor_in(request.user, campaign_id, Need.VIEW).campaign.own_columns
    return page(request, sorted(columns.items()), OwnColumnSerializer)


@extend_schema(request=OwnColumnBody, responses={201: OwnColumnSerializer})
def add_own_column(request: Request, campaign_id: UUID) -> Response:
    """Add a column, such as painting. To rank by it, change the standings' layout."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    name = body(OwnColumnBody, request)["name"]
    return Response(OwnColumnSerializer((services.add_column(actor, name), name)).data, status=201)


@extend_schema(request=OwnColumnBody, responses=OwnColumnSerializer)
def rename_own_column(request: Request, campaign_id: UUID, column: str) -> Response:
    """Rename a column."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.rename_column(actor, column, name := body(OwnColumnBody, request)["name"])
    return Response(OwnColumnSerializer((column, name)).data)


@extend_schema(responses={204: None})
def remove_own_column(request: Request, campaign_id: UUID, column: str) -> Response:
    """Remove a column that has no points in it."""
    services.remove_column(actor_in(request.user, campaign_id, Need.ARBITRATE), column)
    return Response(status=204)


@lists(PointsSerializer)
def list_points(request: Request, campaign_id: UUID) -> Response:
    """What has been awarded, newest first."""
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    return page(request, actor.campaign.points.select_related("crew"), PointsSerializer)


@extend_schema(request=PointsBody, responses={204: None})
def award_points(request: Request, campaign_id: UUID) -> Response:
    """Award points in one of those columns, with a reason."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.award(actor, services.Award(**body(PointsBody, request, actor.campaign)))
    return Response(status=204)


@extend_schema(responses={204: None})
def take_back_points(request: Request, points_id: UUID) -> Response:
    """Take one award back."""
    services.take_back(*row_for(request.user, Points, points_id, Need.ARBITRATE))
    return Response(status=204)
