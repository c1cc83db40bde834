"""Who has yet to play, report or finish, and nudging them."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.week import reminders, selectors
from campaigns.core.access import Need, actor_in, cycle_for
from campaigns.core.api.outputs import Ids, Shape
from campaigns.models import Cycle
from rules.engine.refusal import Conflict


class HoldUpSerializer(Shape):
    crew = serializers.UUIDField(
        source="crew.pk", allow_null=True, help_text="Null for the arbitrator."
    )
    task = serializers.CharField()
    stage = serializers.SerializerMethodField(help_text="play, report, finish, answer or rule.")
    url = serializers.CharField()

    def get_stage(self, hold_up: selectors.HoldUp) -> str:
        return hold_up.stage.name.lower()


class WeekSerializer(Shape):
    waiting = HoldUpSerializer(many=True)
    guests = Ids(help_text="For arbitrators: the crews that no notice reaches.")
    unmailed = Ids(help_text="For arbitrators: those whose players get no mail.")
    text = serializers.CharField(help_text="The list as plain text, for any chat.")


class NudgeSerializer(Shape):
    reminded = HoldUpSerializer(many=True)
    guests = HoldUpSerializer(many=True, help_text="No notice reaches these: act for them.")


@extend_schema(responses=WeekSerializer)
def read_week(request: Request, campaign_id: UUID) -> Response:
    """Everything that is waiting for somebody."""
    actor = actor_in(request.user, campaign_id, Need.MEMBER)
    late = selectors.hold_ups(actor.campaign)
    guests, unmailed = selectors.out_of_reach(late) if actor.arbitrates else ([], [])
    text = selectors.as_text(selectors.HEADING, late)
    week = {"waiting": late, "guests": guests, "unmailed": unmailed, "text": text}
    return Response(WeekSerializer(week).data)


@extend_schema(request=None, responses=NudgeSerializer)
def nudge_everyone(request: Request, campaign_id: UUID) -> Response:
    """Remind everyone for whom something is waiting, at most once an hour."""
    sent = reminders.nudge(actor_in(request.user, campaign_id, Need.ARBITRATE))
    return Response(NudgeSerializer(sent).data)


@extend_schema(request=None, responses=NudgeSerializer)
def nudge(request: Request, campaign_id: UUID, number: int) -> Response:
    """The same, if that cycle is not over."""
    actor, cycle = cycle_for(request.user, campaign_id, number, Need.ARBITRATE)
    if cycle.status == Cycle.Status.CLOSED:
        raise Conflict(f"{cycle} is over.")
    return Response(NudgeSerializer(reminders.nudge(actor)).data)
