"""A report's life, from its result to its approval."""

from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Actor, Need, actor_in, battle_for
from campaigns.core.api.inputs import body
from campaigns.core.api.pagination import lists, page
from campaigns.models import Battle
from campaigns.play.battles import meetings, reporting, results, services
from campaigns.play.battles.selectors import battles_of
from campaigns.play.battles.serializers import (
    ApprovalBody,
    BattleDetailSerializer,
    BattleSerializer,
    ConfirmationBody,
    DisputeBody,
    ReportBody,
    ResultBody,
    ReturnBody,
    SetUpBody,
)
from campaigns.play.cycles import services as cycles
from campaigns.sequences.api import sequence_response
from campaigns.sequences.serializers import SequenceSerializer


@lists(BattleSerializer)
def list_battles(request: Request, campaign_id: UUID) -> Response:
    """A campaign's battles, newest first."""
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    return page(request, _battles(actor), BattleSerializer)


@extend_schema(request=SetUpBody, responses={201: BattleDetailSerializer})
def set_up_battle(request: Request, campaign_id: UUID) -> Response:
    """Open a battle before it is played, in a game whose sides get ready first."""
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    given = body(SetUpBody, request, actor.campaign)
    battle = reporting.set_up(
        actor, given["crews"], given["details"], given.get("id"), given["match"]
    )
    return battle_response(actor, battle, status=201)


@extend_schema(request=ConfirmationBody, responses=SequenceSerializer)
def get_ready(request: Request, battle_id: UUID) -> Response:
    """Get a crew's sequence before a battle that is set up. Call it again to resume."""
    actor, battle = battle_for(request.user, battle_id, Need.PLAY)
    crew = body(ConfirmationBody, request, actor.campaign)["crew"]
    return sequence_response(meetings.get_ready(actor, battle, crew))


@extend_schema(request=ReportBody, responses={201: BattleDetailSerializer})
def report_battle(request: Request, campaign_id: UUID) -> Response:
    """Report a result. Each side then confirms it, which starts its sequence."""
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    given = body(ReportBody, request, actor.campaign)
    crews, outcome, battle_id = given["crews"], outcome_of(given), given.get("id") or uuid4()
    if not given["result_only"]:
        battle = reporting.report(actor, crews, outcome, battle_id, given["match"])
    elif actor.arbitrates:
        past = results.Past(crews, outcome, given["cycle"])
        battle = results.record_one(actor, past, battle_id, given["match"])
    else:
        raise PermissionDenied("Only the arbitrator can enter a result with no report.")
    return battle_response(actor, battle, status=201)


@extend_schema(responses=BattleDetailSerializer)
def read_battle(request: Request, battle_id: UUID) -> Response:
    """A battle with its review: each side's rolls and changes, and anything unusual."""
    return battle_response(*battle_for(request.user, battle_id, Need.VIEW))


@extend_schema(request=ResultBody, responses=BattleDetailSerializer)
def edit_result(request: Request, battle_id: UUID) -> Response:
    """Change who won or what was staked. Finished sides reopen with their dice kept."""
    actor, battle = battle_for(request.user, battle_id, Need.PLAY)
    given = body(ResultBody, request, actor.campaign)
    reporting.edit_result(actor, battle, given["revision"], outcome_of(given), given["reason"])
    return battle_response(actor, battle)


@extend_schema(request=ConfirmationBody, responses=SequenceSerializer)
def confirm_result(request: Request, battle_id: UUID) -> Response:
    """Agree to the result for a crew, and get its sequence. Call it again to resume."""
    actor, battle = battle_for(request.user, battle_id, Need.PLAY)
    crew = body(ConfirmationBody, request, actor.campaign)["crew"]
    return sequence_response(services.confirm(actor, battle, crew))


@extend_schema(request=DisputeBody, responses=BattleDetailSerializer)
def dispute_result(request: Request, battle_id: UUID) -> Response:
    """Disagree with the result for a crew."""
    actor, battle = battle_for(request.user, battle_id, Need.PLAY)
    services.dispute(actor, battle, **body(DisputeBody, request, actor.campaign))
    return battle_response(actor, battle)


@extend_schema(request=ApprovalBody, responses=BattleDetailSerializer)
def approve_report(request: Request, battle_id: UUID) -> Response:
    """Make a report count in the standings."""
    actor, battle = battle_for(request.user, battle_id, Need.ARBITRATE)
    services.approve(actor, battle, **body(ApprovalBody, request))
    return battle_response(actor, battle)


@extend_schema(request=ReturnBody, responses=BattleDetailSerializer)
def return_report(request: Request, battle_id: UUID) -> Response:
    """Send a report back to its players, with a comment."""
    actor, battle = battle_for(request.user, battle_id, Need.ARBITRATE)
    services.send_back(actor, battle, **body(ReturnBody, request))
    return battle_response(actor, battle)


@extend_schema(request=DisputeBody, responses=BattleDetailSerializer)
def go_on_without(request: Request, battle_id: UUID) -> Response:
    """Close a side that will never finish. The result stands for it, and its roster is left be."""
    actor, battle = battle_for(request.user, battle_id, Need.ARBITRATE)
    services.go_on_without(actor, battle, **body(DisputeBody, request, actor.campaign))
    return battle_response(actor, battle)


@extend_schema(request=None, responses=BattleDetailSerializer)
def carry_report(request: Request, battle_id: UUID) -> Response:
    """Let the ending cycle finish without an unsettled report."""
    actor, battle = battle_for(request.user, battle_id, Need.ARBITRATE)
    cycles.carry(actor, battle)
    return battle_response(actor, battle)


def outcome_of(given: dict[str, Any]) -> reporting.Outcome:
    return reporting.Outcome(
        given["winners"],
        given["stake"],
        given["scenario"],
        given["details"],
        is_forfeit=given.get("is_forfeit", False),
        stake_waiver=given.get("waiver", ""),
        stake_winner=given["stake_winner"],
    )


def _battles(actor: Actor) -> QuerySet[Battle]:
    return battles_of(actor.campaign).select_related("fixture__round")


def battle_response(actor: Actor, battle: Battle, status: int = 200) -> Response:
    loaded = _battles(actor).get(pk=battle.pk)
    return Response(BattleDetailSerializer(loaded).data, status=status)
