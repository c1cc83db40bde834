"""Challenges."""

from collections.abc import Callable
from typing import Any
from uuid import UUID, uuid4

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, actor_in, challenge_for, crew_for
from campaigns.core.api.inputs import Body, InCampaign, body, reason_field, time_field
from campaigns.core.api.outputs import CrewNameSerializer, Shape, page_url
from campaigns.core.api.pagination import lists, page
from campaigns.models import Challenge
from campaigns.play.battles.serializers import StakeSerializer
from campaigns.play.challenges import selectors, services
from campaigns.play.challenges.scenarios import scenario_of
from campaigns.play.cycles import timetable


class TimeBody(Body):
    starts_at = time_field(allow_null=True, default=None)


class CallBody(TimeBody):
    id = serializers.UUIDField(default=uuid4, help_text="Choose one, and a retry issues nothing.")
    challenger = InCampaign("crews")
    challenged = InCampaign("crews")
    stake = InCampaign("holdings", allow_null=True, default=None)
    waiver = reason_field(default="", allow_blank=True, help_text="Why an arbitrator allows it.")


class DeclineBody(Body):
    only_if_free = serializers.BooleanField(default=False, help_text="409 if it costs the stake.")


class ScenarioRollsBody(Body):
    typed = serializers.DictField(default=dict, help_text="Faces, by the roll's key.")
    by_app = serializers.BooleanField(default=False, help_text="Roll all the rest.")


class ScenarioLineSerializer(Shape):
    key = serializers.CharField(source="roll.key")
    name = serializers.CharField(source="roll.table.name")
    dice = serializers.CharField(source="dice.name")
    crew = serializers.UUIDField(source="crew.pk")
    faces = serializers.ListField(child=serializers.IntegerField())
    result = serializers.CharField()
    by_app = serializers.BooleanField()


class ChallengeSerializer(Shape):
    id = serializers.UUIDField()
    url = page_url()
    status = serializers.ChoiceField(Challenge.Status.choices)
    cycle = serializers.IntegerField(source="cycle_number", allow_null=True)
    challenger = CrewNameSerializer()
    challenged = CrewNameSerializer()
    stake = StakeSerializer(allow_null=True)
    starts_at = serializers.DateTimeField(allow_null=True)
    battle = serializers.UUIDField(source="battle_id", allow_null=True)


class ChallengeDetailSerializer(ChallengeSerializer):
    terms = serializers.SerializerMethodField()
    scenario = serializers.SerializerMethodField()
    is_free_to_decline = serializers.SerializerMethodField()

    def get_terms(self, challenge: Challenge) -> list[str]:
        return selectors.terms_of(challenge)

    @extend_schema_field(ScenarioLineSerializer(many=True))
    def get_scenario(self, challenge: Challenge) -> Any:
        return ScenarioLineSerializer(scenario_of(challenge), many=True).data

    def get_is_free_to_decline(self, challenge: Challenge) -> bool:
        return bool(selectors.why_declining_is_free(challenge))


class ChallengePlaceSerializer(Shape):
    crew = CrewNameSerializer()
    has_gone = serializers.BooleanField(help_text="It has challenged or passed.")


@lists(ChallengeSerializer)
def list_challenges(request: Request, campaign_id: UUID) -> Response:
    """A campaign's challenges, newest first."""
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    return page(request, selectors.challenges_of(actor.campaign), ChallengeSerializer)


@lists(ChallengePlaceSerializer)
def list_challenge_order(request: Request, campaign_id: UUID) -> Response:
    """This cycle's order of challenges. It is empty where anyone may challenge at any time."""
    cycle = timetable.current_cycle(actor_in(request.user, campaign_id, Need.VIEW).campaign)
    return page(request, selectors.order_of(cycle), ChallengePlaceSerializer)


@extend_schema(request=CallBody, responses={201: ChallengeDetailSerializer})
def issue_challenge(request: Request, campaign_id: UUID) -> Response:
    """Challenge another crew."""
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    challenge = services.issue(actor, services.Call(**body(CallBody, request, actor.campaign)))
    return Response(ChallengeDetailSerializer(challenge).data, status=201)


@extend_schema(request=None, responses={204: None})
def pass_challenge(request: Request, crew_id: UUID) -> Response:
    """Let a crew's turn to challenge go by."""
    services.pass_turn(*crew_for(request.user, crew_id, Need.PLAY))
    return Response(status=204)


@extend_schema(responses=ChallengeDetailSerializer)
def read_challenge(request: Request, challenge_id: UUID) -> Response:
    """A challenge, with its terms and its scenario's rolls."""
    _, challenge = challenge_for(request.user, challenge_id, Need.VIEW)
    return Response(ChallengeDetailSerializer(challenge).data)


@extend_schema(request=TimeBody, responses=ChallengeDetailSerializer)
def set_challenge_time(request: Request, challenge_id: UUID) -> Response:
    """Set or clear when it is to be played."""
    return _do(request, challenge_id, services.set_time, TimeBody)


@extend_schema(request=None, responses=ChallengeDetailSerializer)
def accept_challenge(request: Request, challenge_id: UUID) -> Response:
    """Agree to fight."""
    return _do(request, challenge_id, services.accept)


@extend_schema(request=DeclineBody, responses=ChallengeDetailSerializer)
def decline_challenge(request: Request, challenge_id: UUID) -> Response:
    """Refuse to fight. Unless it `is_free_to_decline`, the challenger takes the stake."""
    return _do(request, challenge_id, services.decline, DeclineBody)


@extend_schema(request=None, responses=ChallengeDetailSerializer)
def withdraw_challenge(request: Request, challenge_id: UUID) -> Response:
    """Take a challenge back."""
    return _do(request, challenge_id, services.withdraw)


@extend_schema(request=ScenarioRollsBody, responses=ChallengeDetailSerializer)
def roll_scenario(request: Request, challenge_id: UUID) -> Response:
    """Make some of an accepted challenge's scenario rolls."""
    return _do(request, challenge_id, services.roll, ScenarioRollsBody)


def _do(
    request: Request, challenge_id: UUID, service: Callable[..., None], shape: type[Body] = Body
) -> Response:
    actor, challenge = challenge_for(request.user, challenge_id, Need.PLAY)
    service(actor, challenge, **body(shape, request))
    return Response(ChallengeDetailSerializer(challenge).data)
