"""The arbitrator's queue, and the club's policy."""

from dataclasses import fields
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, actor_in, sequence_for
from campaigns.core.api.inputs import Body, InCampaign, ShortList, Text, body, version_field
from campaigns.core.api.outputs import Shape
from campaigns.core.api.pagination import lists, page
from campaigns.models import Approval, Campaign
from campaigns.play.battles import approval
from campaigns.play.battles.serializers import REVISION, BattleNameSerializer, BattleSerializer
from campaigns.sequences import waivers
from campaigns.sequences.waivers import LONGEST_RULE
from campaigns.site import todo
from campaigns.site.api.todo import TodoSerializer
from campaigns.site.desk import selectors, services
from web.limits import limits_of


class PolicyBody(Body):
    approval = serializers.ChoiceField(Approval.choices, required=False)
    approval_hours = serializers.IntegerField(
        **limits_of(Campaign, "approval_hours"), required=False
    )
    catch_up = serializers.IntegerField(
        **limits_of(Campaign, "catch_up"),
        required=False,
        help_text="A late joiner's grant for each battle missed.",
    )


class ReadReportBody(Body):
    battle = InCampaign("battles")
    revision = version_field(REVISION)


class ApprovalsBody(Body):
    reports = ShortList(child=ReadReportBody(), max_length=selectors.MOST_SHOWN)


class WaiverRequestBody(Body):
    rule = Text(max_length=LONGEST_RULE, help_text="One of `blocks`, or the `rule` of a refusal.")


class WaitingSerializer(Shape):
    battle = BattleSerializer()
    unusual = serializers.ListField(child=serializers.CharField())


class ApprovalsSerializer(Shape):
    approved = BattleNameSerializer(many=True)
    refused = serializers.ListField(child=serializers.CharField())


@lists(TodoSerializer)
def list_desk(request: Request, campaign_id: UUID) -> Response:
    """Everything that waits on the arbitrator: reports, imports, requests, tables and guests."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    return page(request, todo.at_the_desk(actor), TodoSerializer)


@extend_schema(request=WaiverRequestBody, responses={204: None})
def ask_to_allow(request: Request, sequence_id: UUID) -> Response:
    """Ask the arbitrator to waive one rule for this sequence."""
    actor, sequence = sequence_for(request.user, sequence_id, Need.PLAY)
    asked = body(WaiverRequestBody, request)
    waivers.REQUESTS.spend(request)
    waivers.ask(actor, sequence, **asked)
    return Response(status=204)


@lists(WaitingSerializer)
def list_queue(request: Request, campaign_id: UUID) -> Response:
    """The oldest reports that are not settled, each with whatever is unusual in it."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    return page(request, selectors.queue(actor.campaign), WaitingSerializer)


@extend_schema(request=ApprovalsBody, responses=ApprovalsSerializer)
def approve_reports(request: Request, campaign_id: UUID) -> Response:
    """Approve several reports. One that cannot be approved does not stop the others."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    reports = body(ApprovalsBody, request, actor.campaign)["reports"]
    approved, refused = approval.approve_many(
        actor, {r["battle"].pk: r["revision"] for r in reports}
    )
    return Response(ApprovalsSerializer({"approved": approved, "refused": refused}).data)


@extend_schema(responses=PolicyBody)
def read_policy(request: Request, campaign_id: UUID) -> Response:
    """Who approves reports, and what late joiners get."""
    return Response(PolicyBody(actor_in(request.user, campaign_id, Need.MEMBER).campaign).data)


@extend_schema(request=PolicyBody, responses=PolicyBody)
def change_policy(request: Request, campaign_id: UUID) -> Response:
    """Change some of the policy."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    current = {each.name: getattr(actor.campaign, each.name) for each in fields(services.Policy)}
    services.set_policy(actor, services.Policy(**current | body(PolicyBody, request)))
    return Response(PolicyBody(actor.campaign).data)
