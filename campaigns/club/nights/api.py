"""Club nights: who is coming, and the tables."""

from itertools import count
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.nights import selectors, services, tables
from campaigns.core.access import Need, actor_in, row_for
from campaigns.core.api.inputs import (
    Body,
    InCampaign,
    ShortList,
    body,
    once_field,
    query,
    text_of,
    time_field,
    version_field,
)
from campaigns.core.api.outputs import Ids, Shape, page_url
from campaigns.core.api.pagination import lists, page
from campaigns.models import Night
from rules.engine.game import MOST_SIDES

MOST_TABLES = 200
VERSION = "The night's version, when you read it."


class NightBody(Body):
    starts_at = time_field(required=False)
    place = text_of(Night, "place", required=False, allow_blank=True)


class NewNightBody(NightBody):
    id = once_field()
    starts_at = time_field()
    weeks = serializers.IntegerField(
        min_value=1, max_value=services.MOST_WEEKS, default=1, help_text="Repeat it weekly."
    )


class CallOffQuery(serializers.Serializer[Any]):
    and_later = serializers.BooleanField(default=False, help_text="Every later night too.")


class AttendanceBody(Body):
    crew = InCampaign("crews")
    coming = serializers.BooleanField()


class SeatingBody(Body):
    three_way = serializers.BooleanField(default=False, help_text="Rather than a bye.")
    version = version_field(VERSION, default=None)


class NightTableBody(Body):
    crews = ShortList(child=InCampaign("crews"), max_length=MOST_SIDES)


class NightTablesBody(Body):
    tables = ShortList(
        child=NightTableBody(), max_length=MOST_TABLES, help_text="All that have yet to play."
    )
    version = version_field(VERSION, default=None)


class NightSerializer(Shape):
    id = serializers.UUIDField()
    url = page_url()
    starts_at = serializers.DateTimeField()
    place = serializers.CharField()
    version = serializers.IntegerField()


class NightTableSerializer(Shape):
    number = serializers.IntegerField()
    crews = Ids()
    battle = serializers.UUIDField(source="battle.pk", allow_null=True)


class SeatingSerializer(Shape):
    coming = Ids()
    away = Ids()
    unsaid = Ids()
    tables = NightTableSerializer(many=True)
    sitting_out = Ids()
    waiting = Ids(help_text="They came after it was paired, or their opponent has gone.")
    earlier = NightTableSerializer(many=True, help_text="Played before it was paired again.")
    text = serializers.CharField(help_text="All this as plain text, for any chat.")


class EveningSerializer(NightSerializer, SeatingSerializer):
    def to_representation(self, instance: Night) -> dict[str, Any]:
        seating = SeatingSerializer(selectors.evening_of(instance))
        return {**NightSerializer(instance).data, **seating.data}


@lists(NightSerializer)
def list_nights(request: Request, campaign_id: UUID) -> Response:
    """A campaign's club nights, in order."""
    actor = actor_in(request.user, campaign_id, Need.MEMBER)
    return page(request, actor.campaign.nights.all(), NightSerializer)


@extend_schema(request=NewNightBody, responses={201: EveningSerializer})
def arrange_night(request: Request, campaign_id: UUID) -> Response:
    """Arrange a club night, or a weekly run of them. The answer is the first."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    night = services.arrange(actor, services.Dates(**body(NewNightBody, request)))
    return Response(EveningSerializer(night).data, status=201)


@extend_schema(responses=EveningSerializer)
def read_night(request: Request, night_id: UUID) -> Response:
    """A night, who is coming, and its tables."""
    return Response(EveningSerializer(row_for(request.user, Night, night_id, Need.MEMBER)[1]).data)


@extend_schema(request=NightBody, responses=EveningSerializer)
def move_night(request: Request, night_id: UUID) -> Response:
    """Change when or where it is."""
    actor, night = row_for(request.user, Night, night_id, Need.ARBITRATE)
    given = body(NightBody, request)
    starts_at, place = given.get("starts_at", night.starts_at), given.get("place", night.place)
    services.move(actor, night, starts_at, place)
    return Response(EveningSerializer(night).data)


@extend_schema(parameters=[CallOffQuery], responses={204: None})
def call_off_night(request: Request, night_id: UUID) -> Response:
    """Remove a night on which nothing has been played."""
    actor, night = row_for(request.user, Night, night_id, Need.ARBITRATE)
    services.call_off(actor, night, **query(CallOffQuery, request))
    return Response(status=204)


@extend_schema(request=AttendanceBody, responses=EveningSerializer)
def set_attendance(request: Request, night_id: UUID) -> Response:
    """Say whether a crew is coming."""
    actor, night = row_for(request.user, Night, night_id, Need.PLAY)
    given = body(AttendanceBody, request, actor.campaign)
    services.answer(actor, night, given["crew"], given["coming"])
    return Response(EveningSerializer(night).data)


@extend_schema(request=SeatingBody, responses=EveningSerializer)
def pair_night(request: Request, night_id: UUID) -> Response:
    """Pair those who are coming, afresh."""
    actor, night = row_for(request.user, Night, night_id, Need.ARBITRATE)
    tables.pair(actor, night, **body(SeatingBody, request))
    return Response(EveningSerializer(night).data)


@extend_schema(request=SeatingBody, responses=EveningSerializer)
def fit_in(request: Request, night_id: UUID) -> Response:
    """Seat those who have no table, and leave the rest where they are."""
    actor, night = row_for(request.user, Night, night_id, Need.ARBITRATE)
    tables.fit_in(actor, night, **body(SeatingBody, request))
    return Response(EveningSerializer(night).data)


@extend_schema(request=NightTablesBody, responses=EveningSerializer)
def set_tables(request: Request, night_id: UUID) -> Response:
    """Set the tables by hand. Whoever else is coming sits out."""
    actor, night = row_for(request.user, Night, night_id, Need.ARBITRATE)
    given = body(NightTablesBody, request, actor.campaign)
    played = {table.number for table in selectors.evening_of(night).tables if table.battle}
    numbers = (number for number in count(1) if number not in played)
    numbered = {next(numbers): table["crews"] for table in given["tables"]}
    tables.set_by_hand(actor, night, numbered, given["version"])
    return Response(EveningSerializer(night).data)
