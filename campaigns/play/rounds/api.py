"""A schedule: its set-up, its rounds and their drafts."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Actor, Need, actor_in, crew_for, round_for
from campaigns.core.api.inputs import body
from campaigns.core.api.pagination import lists, page
from campaigns.models import Round
from campaigns.play.crews.serializers import CrewSerializer
from campaigns.play.rounds import drafting, planning, redrawing, repairing, selectors
from campaigns.play.rounds.calculator import calculator
from campaigns.play.rounds.serializers import (
    FactionBody,
    LengthBody,
    MatchBody,
    PairBody,
    PickBody,
    PlanSerializer,
    PlayerCountsBody,
    ProposalBody,
    ProposalSerializer,
    RoundDetailSerializer,
    RoundSerializer,
    RoundVersionBody,
    ScenarioCountsSerializer,
    ScenariosBody,
)


@extend_schema(request=PlayerCountsBody, responses=ScenarioCountsSerializer)
def count_scenarios(request: Request) -> Response:
    """The scenarios that a campaign's Special rounds need, by type. Nothing is stored."""
    given = body(PlayerCountsBody, request)
    matches = calculator().required(given).matches
    counts = {kind: count * given["rounds"] for kind, count in matches.items()}
    return Response(ScenarioCountsSerializer(counts).data)


@extend_schema(responses=PlanSerializer)
def read_plan(request: Request, campaign_id: UUID) -> Response:
    """The set-up as it stands for today's players, and what keeps it from starting."""
    return _plan(actor_in(request.user, campaign_id, Need.VIEW))


@extend_schema(request=LengthBody, responses=PlanSerializer)
def set_length(request: Request, campaign_id: UUID) -> Response:
    """Choose how long the campaign is."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    planning.set_length(actor, **body(LengthBody, request))
    return _plan(actor)


@extend_schema(request=FactionBody, responses=CrewSerializer)
def change_faction(request: Request, crew_id: UUID) -> Response:
    """Move a crew to another faction, to even them out before the schedule is drawn up."""
    actor, crew = crew_for(request.user, crew_id, Need.PLAY)
    planning.change_faction(actor, crew, **body(FactionBody, request))
    return Response(CrewSerializer(crew, context={"actor": actor}).data)


@lists(ProposalSerializer)
def list_proposals(request: Request, campaign_id: UUID) -> Response:
    """The scenarios that may be picked for a Special round, oldest first."""
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    return page(request, actor.campaign.proposals.select_related("by"), ProposalSerializer)


@extend_schema(request=ProposalBody, responses={201: ProposalSerializer})
def propose_scenario(request: Request, campaign_id: UUID) -> Response:
    """Add a scenario of your own to those that may be picked."""
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    proposal = planning.propose(actor, **body(ProposalBody, request))
    return Response(ProposalSerializer(proposal).data, status=201)


@extend_schema(request=ScenariosBody, responses=PlanSerializer)
def pick_scenarios(request: Request, campaign_id: UUID) -> Response:
    """Assign proposals to the slots of the Special rounds."""
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    planning.pick_scenarios(actor, **body(ScenariosBody, request))
    return _plan(actor)


@extend_schema(request=None, responses=PlanSerializer)
def start_schedule(request: Request, campaign_id: UUID) -> Response:
    """Finish the set-up, and draw up every round."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    planning.start(actor)
    return _plan(actor)


@lists(RoundSerializer)
def list_rounds(request: Request, campaign_id: UUID) -> Response:
    """A campaign's rounds in order, with their matches and byes."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    rounds = list(selectors.with_progress(campaign.rounds.all()))
    return page(request, selectors.lines(campaign, rounds), RoundSerializer)


@extend_schema(responses=RoundDetailSerializer)
def read_round(request: Request, campaign_id: UUID, number: int) -> Response:
    """A round, with its draft if it is a Special one."""
    return _detail(*round_for(request.user, campaign_id, number, Need.VIEW))


@extend_schema(request=None, responses=RoundDetailSerializer)
def open_draft(request: Request, campaign_id: UUID, number: int) -> Response:
    """Freeze the wins and set the pick order.

    Until the first pick, opening it again takes in new wins. The draw for ties is kept.
    """
    actor, round_ = round_for(request.user, campaign_id, number, Need.ARBITRATE)
    drafting.open_draft(actor, round_)
    return _detail(actor, round_)


@extend_schema(request=PickBody, responses=RoundDetailSerializer)
def pick_match(request: Request, campaign_id: UUID, number: int) -> Response:
    """Take one of the draft's `choices`, for the crew whose turn it is."""
    actor, round_ = round_for(request.user, campaign_id, number, Need.PLAY)
    given = body(PickBody, request, actor.campaign)
    opponents = [str(crew.pk) for crew in given["opponents"]]
    drafting.pick(actor, round_, given["version"], given["match"], opponents)
    return _detail(actor, round_)


@extend_schema(request=RoundVersionBody, responses=RoundDetailSerializer)
def undo_pick(request: Request, campaign_id: UUID, number: int) -> Response:
    """Take back the draft's latest pick."""
    actor, round_ = round_for(request.user, campaign_id, number, Need.ARBITRATE)
    drafting.undo_pick(actor, round_, **body(RoundVersionBody, request))
    return _detail(actor, round_)


@extend_schema(request=PairBody, responses=RoundDetailSerializer)
def pair_crews(request: Request, campaign_id: UUID, number: int) -> Response:
    """Seat crews together by hand, breaking up the matches that they were in."""
    actor, round_ = round_for(request.user, campaign_id, number, Need.ARBITRATE)
    repairing.pair(actor, round_, **body(PairBody, request, actor.campaign))
    return _detail(actor, round_)


@extend_schema(request=MatchBody, responses=RoundDetailSerializer)
def unpair_crews(request: Request, campaign_id: UUID, number: int) -> Response:
    """Break up a match that has not begun."""
    actor, round_ = round_for(request.user, campaign_id, number, Need.ARBITRATE)
    repairing.unpair(actor, round_, **body(MatchBody, request))
    return _detail(actor, round_)


def _plan(actor: Actor) -> Response:
    return Response(PlanSerializer(planning.outline(actor.campaign)).data)


def _detail(actor: Actor, round_: Round) -> Response:
    loaded = selectors.with_progress(actor.campaign.rounds.all()).get(pk=round_.pk)
    (line,) = selectors.lines(actor.campaign, [loaded])
    draft = _draft(loaded) if loaded.is_drafted else None
    return Response(RoundDetailSerializer(line, context={"draft": draft}).data)


def _draft(round_: Round) -> dict[str, Any]:
    table = drafting.draft_of(round_)
    order = drafting.peers(round_, planning.players(round_.campaign)) if round_.order else []
    return {
        "is_open": bool(round_.order),
        "order": order,
        "picker": round_.picker_id,
        "choices": table.choices() if round_.picker_id else [],
        "note": table.specials.draft_note(order) if order else "",
        "trouble": table.trouble,
    }


@extend_schema(request=None, responses={204: None})
def redraw_schedule(request: Request, campaign_id: UUID) -> Response:
    """Draw the unplayed round-robin matches afresh for today's players, counting games played."""
    redrawing.redraw(actor_in(request.user, campaign_id, Need.ARBITRATE))
    return Response(status=204)
