"""Ending a cycle, and each crew's turn at its end."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, actor_in, crew_for, cycle_for, turn_for
from campaigns.core.api.inputs import body
from campaigns.core.api.pagination import lists, page
from campaigns.models import Cycle, Turn
from campaigns.play.cycles import allowance, selectors, services, turns
from campaigns.play.cycles.foresight import foreseen_defaults
from campaigns.play.cycles.serializers import (
    CycleDetailSerializer,
    CycleSerializer,
    DeadlineBody,
    DefaultsSerializer,
    StatementSerializer,
    UsualSerializer,
)
from campaigns.play.cycles.usual import usual_for
from campaigns.sequences.api import sequence_response
from campaigns.sequences.serializers import SequenceSerializer
from rules.engine.refusal import Conflict


@lists(CycleSerializer)
def list_cycles(request: Request, campaign_id: UUID) -> Response:
    """A campaign's cycles so far, oldest first."""
    actor = actor_in(request.user, campaign_id, Need.MEMBER)
    return page(request, actor.campaign.cycles.all(), CycleSerializer)


@extend_schema(responses=CycleDetailSerializer)
def read_cycle(request: Request, campaign_id: UUID, number: int) -> Response:
    """A cycle, what is outstanding in it, and how far each turn has got."""
    _, cycle = cycle_for(request.user, campaign_id, number, Need.MEMBER)
    return _detail(cycle)


@extend_schema(request=None, responses=CycleDetailSerializer)
def end_cycle(request: Request, campaign_id: UUID, number: int) -> Response:
    """Stop the battles, and give every crew its turn."""
    actor, cycle = cycle_for(request.user, campaign_id, number, Need.ARBITRATE)
    services.end(actor, cycle)
    return _detail(cycle)


@extend_schema(responses=DefaultsSerializer)
def preview_defaults(request: Request, campaign_id: UUID, number: int) -> Response:
    """What defaults would do with each unfinished turn."""
    _, cycle = cycle_for(request.user, campaign_id, number, Need.MEMBER)
    late = cycle.turns.exclude(stage=Turn.Stage.DONE).select_related("crew")
    foreseen = [{"turn": t, "effects": foreseen_defaults(cycle, t)} for t in late]
    preview = {"turns": foreseen, "carried": turns.outstanding_battles(cycle)}
    return Response(DefaultsSerializer(preview).data)


@extend_schema(request=None, responses={202: CycleDetailSerializer})
def apply_defaults(request: Request, campaign_id: UUID, number: int) -> Response:
    """Finish every unfinished turn in the background, with safe answers."""
    actor, cycle = cycle_for(request.user, campaign_id, number, Need.ARBITRATE)
    services.apply_defaults(actor, cycle)
    return _detail(cycle, status=202)


@extend_schema(request=DeadlineBody, responses=CycleDetailSerializer)
def set_deadline(request: Request, campaign_id: UUID, number: int) -> Response:
    """Set a cycle's deadline, or with null clear it."""
    actor, cycle = cycle_for(request.user, campaign_id, number, Need.ARBITRATE)
    services.set_deadline(actor, cycle, body(DeadlineBody, request)["deadline"])
    return _detail(cycle)


@extend_schema(request=None, responses=SequenceSerializer)
def play_turn(request: Request, turn_id: int) -> Response:
    """Start or resume the sequence that a turn has reached.

    Between a turn's two sequences a job collects its income, and this answers 409.
    """
    return sequence_response(turns.play(*turn_for(request.user, turn_id, Need.PLAY)))


@extend_schema(request=None, responses=SequenceSerializer)
def spend_allowance(request: Request, crew_id: UUID) -> Response:
    """Start or resume spending what defaults left a crew, such as Downtime credits.

    It answers 409 if nothing is left, or once the crew has fought again.
    """
    return sequence_response(allowance.spend(*crew_for(request.user, crew_id, Need.PLAY)))


@extend_schema(responses=UsualSerializer)
def read_usual(request: Request, turn_id: int) -> Response:
    """Last cycle's actions, as far as they can be taken again. 409 if none are on offer."""
    _, turn = turn_for(request.user, turn_id, Need.PLAY)
    if (usual := usual_for(turn)) is None:
        raise Conflict("No actions are on offer here. Play the turn instead.")
    return Response(UsualSerializer(usual).data)


@extend_schema(responses=StatementSerializer)
def read_statement(request: Request, turn_id: int) -> Response:
    """A turn's income and ranks, line by line. Empty until its jobs have run."""
    _, turn = turn_for(request.user, turn_id, Need.MEMBER)
    return Response(StatementSerializer(selectors.statement(turn.cycle, turn)).data)


def _detail(cycle: Cycle, status: int = 200) -> Response:
    progress = {
        "turns": selectors.progress(cycle),
        "outstanding": turns.outstanding_battles(cycle),
        "yet_to_fight": selectors.yet_to_fight(cycle),
    }
    return Response(CycleDetailSerializer((cycle, progress)).data, status=status)
