"""Crews: founding, rosters, history and adjustments; and their holdings."""

from uuid import UUID, uuid4

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, actor_in, crew_for, row_for
from campaigns.core.api.inputs import body, query
from campaigns.core.api.pagination import lists, page
from campaigns.models import Campaign, Sequence
from campaigns.play.crews import holdings, leaving, services, shopping
from campaigns.play.crews.rivals import rivalries
from campaigns.play.crews.serializers import (
    AdjustedSerializer,
    AdjustmentBody,
    AdjustmentsSerializer,
    AssignmentBody,
    CrewDetailSerializer,
    CrewSerializer,
    EntrySerializer,
    FoundingBody,
    HistoryQuery,
    HoldingSerializer,
    NewHoldingBody,
    OpponentBody,
    RivalrySerializer,
    StyleBody,
    WithdrawalBody,
)
from campaigns.play.crews.sheets import sheet_of
from campaigns.play.standings.board import Tile, board
from campaigns.play.standings.table import pending_reports
from campaigns.sequences.api import sequence_response
from campaigns.sequences.serializers import SequenceSerializer
from rosters.history import history
from rosters.models import Holding
from rosters.snapshots import snapshot
from rules.engine.refusal import Refusal


@lists(CrewSerializer)
def list_crews(request: Request, campaign_id: UUID) -> Response:
    """A campaign's crews, oldest first."""
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    crews = actor.campaign.crews.select_related("owner").order_by("created_at", "pk")
    return page(request, crews, CrewSerializer, actor=actor)


@extend_schema(request=FoundingBody, responses={201: SequenceSerializer})
def found_crew(request: Request, campaign_id: UUID) -> Response:
    """Begin a crew, and get its founding sequence.

    The crew is yours, unless an arbitrator names a `player` or a `guest_name`, or it is a
    `non_player`.
    """
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    given = body(FoundingBody, request, actor.campaign)
    is_nobodys = given.pop("non_player")
    owner = given.pop("player", None if is_nobodys or "guest_name" in given else actor.user)
    founding = services.Founding(owner=owner, is_non_player=is_nobodys, **given)
    return sequence_response(services.found(actor, founding), status=201)


@extend_schema(request=OpponentBody, responses={201: CrewSerializer}, tags=["crews"])
def name_opponent(request: Request, campaign_id: UUID) -> Response:
    """Get a non-player by its name alone, to report a battle against it."""
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    crew = services.name_opponent(actor, body(OpponentBody, request)["name"])
    return Response(CrewSerializer(crew, context={"actor": actor}).data, status=201)


@extend_schema(responses=CrewDetailSerializer)
def read_crew(request: Request, crew_id: UUID) -> Response:
    """A crew with its cards, the sums behind its totals, and its panels."""
    actor, crew = crew_for(request.user, crew_id, Need.VIEW)
    sheet = sheet_of(snapshot(crew), actor.campaign.game, actor.campaign.rulebook)
    playing = crew.sequences.filter(status=Sequence.Status.OPEN)
    roster = {
        "pending": pending_reports(actor.campaign.battles.filter(sides__crew=crew)).exists(),
        "sequence": playing.values_list("pk", flat=True).first(),
        "sums": sheet.sums,
        "cards": sheet.cards,
        "panels": sheet.panels,
    }
    return Response(CrewDetailSerializer((crew, roster), context={"actor": actor}).data)


@lists(RivalrySerializer)
def list_rivals(request: Request, crew_id: UUID) -> Response:
    """A crew's record against each of those it has met, over approved reports."""
    return page(
        request, rivalries(crew_for(request.user, crew_id, Need.VIEW)[1]), RivalrySerializer
    )


@extend_schema(request=StyleBody, responses=CrewSerializer)
def restyle_crew(request: Request, crew_id: UUID) -> Response:
    """Change a crew's name or colour."""
    actor, crew = crew_for(request.user, crew_id, Need.PLAY, in_workshop=True)
    given = body(StyleBody, request)
    services.restyle(actor, crew, given.get("name", crew.name), given.get("colour", crew.colour))
    return Response(CrewSerializer(crew, context={"actor": actor}).data)


@extend_schema(responses={204: None})
def abandon_crew(request: Request, crew_id: UUID) -> Response:
    """Drop a crew whose founding was never finished."""
    services.abandon(*crew_for(request.user, crew_id, Need.PLAY))
    return Response(status=204)


@extend_schema(request=WithdrawalBody, responses=CrewSerializer)
def withdraw_crew(request: Request, crew_id: UUID) -> Response:
    """Take a crew out of the campaign. Its results stand, and its player may found another."""
    actor, crew = crew_for(request.user, crew_id, Need.PLAY)
    leaving.withdraw(actor, crew, **body(WithdrawalBody, request, actor.campaign))
    return Response(CrewSerializer(crew, context={"actor": actor}).data)


@lists(EntrySerializer, HistoryQuery)
def list_history(request: Request, crew_id: UUID) -> Response:
    """A crew's ledger in words, oldest first."""
    _, crew = crew_for(request.user, crew_id, Need.VIEW)
    fighter_id = query(HistoryQuery, request).get("fighter")
    if fighter_id and not crew.fighters.filter(pk=fighter_id).exists():
        raise Refusal(f"Nobody with that id has been in {crew.name}.", field="fighter")
    return page(request, history(crew, about=str(fighter_id or "")), EntrySerializer)


@extend_schema(responses=AdjustmentsSerializer)
def read_adjustments(request: Request, crew_id: UUID) -> Response:
    """The changes that can be made to a crew by hand."""
    _, crew = crew_for(request.user, crew_id, Need.PLAY)
    _, shop = services.adjustments(crew)
    return Response(AdjustmentsSerializer({"version": crew.version, "deals": shop.deals}).data)


@extend_schema(request=AdjustmentBody, responses={201: AdjustedSerializer})
def adjust_crew(request: Request, crew_id: UUID) -> Response:
    """Make one change by hand. It goes in the ledger and the feed, with its reason."""
    actor, crew = crew_for(request.user, crew_id, Need.PLAY)
    done = {"text": services.adjust(actor, crew, **body(AdjustmentBody, request)), "crew": crew}
    return Response(AdjustedSerializer(done, context={"actor": actor}).data, status=201)


@lists(HoldingSerializer)
def list_holdings(request: Request, campaign_id: UUID) -> Response:
    """A campaign's holdings by name, held or unclaimed."""
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    return page(request, _tiles(actor.campaign), HoldingSerializer)


@extend_schema(request=NewHoldingBody, responses={201: HoldingSerializer})
def add_holding(request: Request, campaign_id: UUID) -> Response:
    """Add a holding to the unclaimed pool."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    given = body(NewHoldingBody, request)
    holding = holdings.add_to_pool(actor, given["name"], given.get("id") or uuid4())
    return Response(HoldingSerializer(_tile(actor.campaign, holding)).data, status=201)


@extend_schema(responses={204: None})
def remove_holding(request: Request, holding_id: UUID) -> Response:
    """Take a holding out of the pool, if it has never been fought over."""
    holdings.remove_from_pool(*row_for(request.user, Holding, holding_id, Need.ARBITRATE))
    return Response(status=204)


@extend_schema(request=AssignmentBody, responses=HoldingSerializer)
def assign_holding(request: Request, holding_id: UUID) -> Response:
    """Give a holding to a crew, or return it to the pool."""
    actor, holding = row_for(request.user, Holding, holding_id, Need.ARBITRATE)
    given = body(AssignmentBody, request, actor.campaign)
    holdings.assign(actor, holding, given["crew"], given["reason"])
    return Response(HoldingSerializer(_tile(actor.campaign, holding)).data)


def _tiles(campaign: Campaign) -> list[Tile]:
    laid_out = board(campaign, campaign.crews.all())
    tiles = [*laid_out.unclaimed, *(tile for _, held in laid_out.held for tile in held)]
    return sorted(tiles, key=lambda tile: (tile.holding.name, tile.holding.pk))


def _tile(campaign: Campaign, holding: Holding) -> Tile:
    return next(tile for tile in _tiles(campaign) if tile.holding == holding)


@extend_schema(request=None, responses=SequenceSerializer, tags=["crews"])
def go_shopping(request: Request, crew_id: UUID) -> Response:
    """Recruit and re-equip between cycles, in a campaign whose shop stays open."""
    return sequence_response(shopping.begin(*crew_for(request.user, crew_id, Need.PLAY)))
