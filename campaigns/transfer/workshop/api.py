"""Crews outside any campaign, and taking a crew from one place to another."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, actor_in, crew_for, signed_in
from campaigns.core.api.inputs import Base64, Body, body, text_of
from campaigns.core.api.outputs import Shape, Value, page_url
from campaigns.core.api.pagination import lists, page
from campaigns.sequences.api import sequence_response
from campaigns.sequences.serializers import SequenceSerializer
from campaigns.transfer.imports.services import READINGS
from campaigns.transfer.workshop import copying, services
from campaigns.transfer.workshop.access import crew_to_copy, own_crew
from campaigns.transfer.workshop.careers import career_of
from rosters.models import Crew
from rules.engine.game import AnyGame
from rules.games import all_games


def _budget() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=services.MOST_BUDGET, required=False)


class OwnCrewBody(Body):
    game = serializers.CharField(max_length=40)
    name = text_of(Crew, "name")
    faction = text_of(Crew, "faction", help_text="The key of one of the game's factions.")
    budget = _budget()
    file = Base64(required=False, help_text="A roster to start from, in base 64.")

    def validate_game(self, key: str) -> AnyGame:
        if key not in all_games():
            raise serializers.ValidationError(f"The games are: {', '.join(all_games())}.")
        return all_games()[key]


class RebuildBody(Body):
    budget = _budget()


class SharingBody(Body):
    shared = serializers.BooleanField(help_text="Whether anyone with its address may see it.")


class CopyBody(Body):
    campaign = serializers.UUIDField(default=None, help_text="With none, it joins your own crews.")
    veterans = serializers.BooleanField(default=False, help_text="As it is now, not as founded.")
    preview = serializers.BooleanField(default=False, help_text="Store nothing.")


class OwnCrewSerializer(Shape):
    id = serializers.UUIDField()
    url = page_url()
    game = serializers.CharField(source="campaign.game_key")
    name = serializers.CharField()
    faction = serializers.CharField()
    status = serializers.CharField()
    shared = serializers.BooleanField(source="campaign.is_public")
    totals = serializers.DictField(child=serializers.IntegerField())


class CopySerializer(Shape):
    sequence = serializers.UUIDField(allow_null=True, help_text="The copy's founding.")
    whole = Value(copying.Repricing)
    prices = Value(list[copying.Repricing], help_text="Those that differ.")
    notes = Value(list[str])


class CareerSeasonSerializer(Shape):
    crew = serializers.UUIDField(source="crew.pk")
    campaign = serializers.UUIDField(source="crew.campaign_id")
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()
    fallen = Value(list[str])


@lists(OwnCrewSerializer)
def list_own_crews(request: Request) -> Response:
    """Your crews outside any campaign, newest first."""
    return page(request, services.crews_of(signed_in(request.user)), OwnCrewSerializer)


@extend_schema(request=OwnCrewBody, responses={201: SequenceSerializer})
def start_own_crew(request: Request) -> Response:
    """Begin a crew outside any campaign, and get its founding sequence."""
    user, given = signed_in(request.user), body(OwnCrewBody, request)
    raw, start = given.pop("file", None), services.Start(**given)
    if raw is None:
        return sequence_response(services.start(user, start), status=201)
    READINGS.spend(request)
    return sequence_response(services.start_from_a_file(user, start, raw), status=201)


@extend_schema(request=RebuildBody, responses=SequenceSerializer)
def rebuild_crew(request: Request, crew_id: UUID) -> Response:
    """Open the founding of one of your own crews again, perhaps with another budget."""
    actor, crew = own_crew(request.user, crew_id)
    return sequence_response(services.reopen(actor, crew, **body(RebuildBody, request)))


@extend_schema(request=SharingBody, responses=OwnCrewSerializer)
def share_crew(request: Request, crew_id: UUID) -> Response:
    """Share one of your own crews, or stop."""
    actor, crew = own_crew(request.user, crew_id)
    services.share(actor, body(SharingBody, request)["shared"])
    return Response(OwnCrewSerializer(crew).data)


@extend_schema(request=None, responses={204: None})
def delete_own_crew(request: Request, crew_id: UUID) -> Response:
    """Delete one of your own crews. Its copies in campaigns stay."""
    services.delete(own_crew(request.user, crew_id)[0])
    return Response(status=204)


@extend_schema(request=CopyBody, responses={200: CopySerializer, 201: CopySerializer})
def copy_crew(request: Request, crew_id: UUID) -> Response:
    """Begin founding a copy of your crew, under the rules of the place that it goes to."""
    user, (_, crew) = signed_in(request.user), crew_to_copy(request.user, crew_id)
    given = body(CopyBody, request)
    into = actor_in(user, given["campaign"], Need.PLAY) if given["campaign"] else None
    is_preview = given["preview"]
    done = copying.copy(user, crew, into, as_veterans=given["veterans"], is_preview=is_preview)
    shown: dict[str, Any] = vars(done) | {"sequence": None if is_preview else done.sequence.pk}
    return Response(CopySerializer(shown).data, status=200 if is_preview else 201)


@lists(CareerSeasonSerializer)
def read_career(request: Request, crew_id: UUID) -> Response:
    """Each campaign that a crew has played and that you may see, oldest first."""
    _, crew = crew_for(request.user, crew_id, Need.VIEW)
    return page(request, career_of(crew, request.user), CareerSeasonSerializer)
