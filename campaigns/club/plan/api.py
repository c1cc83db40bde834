"""The season as dated cycles, and the events pinned to them."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.plan import events, selectors, services
from campaigns.core.access import Need, actor_in, row_for
from campaigns.core.api.inputs import (
    Body,
    OneLine,
    Text,
    body,
    once_field,
    text_of,
    time_field,
    version_field,
)
from campaigns.core.api.outputs import Shape
from campaigns.core.api.pagination import lists, page
from campaigns.models import Campaign, Cycle, CycleEvent
from campaigns.play.cycles import timetable
from web.limits import limits_of


class EventBody(Body):
    title = text_of(CycleEvent, "title")
    text = Text(**limits_of(CycleEvent, "text"), default="", allow_blank=True)
    cycle = serializers.IntegerField(
        source="cycle_number",
        min_value=1,
        max_value=9999,
        allow_null=True,
        default=None,
        help_text="With null, it holds until it is taken down.",
    )
    is_battle = serializers.BooleanField(
        default=False, help_text="Battles can be fought in its cycle, whatever the phase."
    )


class NewEventBody(EventBody):
    id = once_field()


class SeasonEditBody(Body):
    action = serializers.ChoiceField([action.value for action in services.Action])
    number = serializers.IntegerField(min_value=1, max_value=9999, help_text="Which cycle.")
    phase = OneLine(max_length=30, default="", help_text="For `insert`: one of the `phases`.")
    ends_at = time_field(allow_null=True, default=None, help_text="For `date`. Null frees it.")
    version = version_field("The season's, when you read it.", default=None)

    def validate_action(self, action: str) -> services.Action:
        return services.Action(action)


class CycleEventSerializer(Shape):
    id = serializers.UUIDField()
    title = serializers.CharField()
    text = serializers.CharField()
    cycle = serializers.IntegerField(source="cycle_number", allow_null=True)
    is_battle = serializers.BooleanField()


class DatedCycleSerializer(Shape):
    number = serializers.IntegerField()
    phase = serializers.CharField()
    phase_name = serializers.CharField()
    has_battles = serializers.BooleanField()
    status = serializers.ChoiceField([*Cycle.Status.values, selectors.PLANNED])
    starts_at = serializers.DateTimeField(allow_null=True)
    ends_at = serializers.DateTimeField(allow_null=True)
    is_estimate = serializers.BooleanField(help_text="Its end is no deadline.")
    skipped = serializers.IntegerField(help_text="Weeks off before it.")
    events = CycleEventSerializer(many=True)


class DatedSeasonSerializer(Shape):
    version = serializers.IntegerField()
    phases = serializers.ListField(child=serializers.CharField())
    cycles = DatedCycleSerializer(many=True)


@extend_schema(responses=DatedSeasonSerializer)
def read_season(request: Request, campaign_id: UUID) -> Response:
    """Every cycle, past and planned, with its dates and events."""
    return _season(actor_in(request.user, campaign_id, Need.MEMBER).campaign)


@extend_schema(request=SeasonEditBody, responses=DatedSeasonSerializer)
def edit_season(request: Request, campaign_id: UUID) -> Response:
    """Insert, remove, move or date a cycle that has not begun, or skip a week before it."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.edit(actor, services.Edit(**body(SeasonEditBody, request)))
    return _season(actor.campaign)


@lists(CycleEventSerializer)
def list_events(request: Request, campaign_id: UUID) -> Response:
    """A campaign's events, oldest first."""
    actor = actor_in(request.user, campaign_id, Need.MEMBER)
    return page(request, actor.campaign.events.all(), CycleEventSerializer)


@extend_schema(request=NewEventBody, responses={201: CycleEventSerializer})
def pin_event(request: Request, campaign_id: UUID) -> Response:
    """Add an event, which may be a special battle."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    given = body(NewEventBody, request)
    event_id = given.pop("id")
    event = events.pin(actor, events.Twist(**given), event_id)
    return Response(CycleEventSerializer(event).data, status=201)


@extend_schema(request=EventBody, responses=CycleEventSerializer)
def change_event(request: Request, event_id: UUID) -> Response:
    """Rewrite an event, or move it to another cycle."""
    actor, event = row_for(request.user, CycleEvent, event_id, Need.ARBITRATE)
    events.change(actor, event, events.Twist(**body(EventBody, request)))
    return Response(CycleEventSerializer(event).data)


@extend_schema(responses={204: None})
def take_down_event(request: Request, event_id: UUID) -> Response:
    """Remove an event. Any battle that it allowed stands."""
    events.take_down(*row_for(request.user, CycleEvent, event_id, Need.ARBITRATE))
    return Response(status=204)


def _season(campaign: Campaign) -> Response:
    season = {
        "version": selectors.version_of(campaign),
        "phases": [phase.key for phase in timetable.kinds_of_cycle(campaign)],
        "cycles": selectors.season_of(campaign),
    }
    return Response(DatedSeasonSerializer(season).data)
