"""Companions' tables. One outside a campaign needs no token: its id is the secret."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, actor_in, table_for
from campaigns.core.api.inputs import body
from campaigns.core.api.pagination import lists, page
from campaigns.play.tables import serializers as shapes
from campaigns.play.tables import services
from campaigns.play.tables.selectors import unreported
from scenarios import limits
from scenarios import services as tables
from scenarios.models import Table
from scenarios.selectors import kit_of, log_of


@extend_schema(request=shapes.StartBody, responses={201: shapes.TableSerializer})
def start_table(request: Request) -> Response:
    """Start a companion, or a library for one or a copy of a library, outside any campaign."""
    sent = body(shapes.StartBody, request)
    kit = kit_of(sent["kit"])
    limits.STARTS.spend(request)
    return _shown(tables.start(sent["kind"], tables.Player.of(request.user).user, kit), status=201)


@extend_schema(request=shapes.HostBody, responses={201: shapes.TableSerializer})
def host_table(request: Request, campaign_id: UUID) -> Response:
    """Start the game's companion for some of this campaign's crews."""
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    sent = body(shapes.HostBody, request, actor.campaign)
    return _shown(services.start(actor, sent["crews"], kit_of(sent["kit"])).table, status=201)


@lists(shapes.TableHeadSerializer)
def list_tables(request: Request, campaign_id: UUID) -> Response:
    """The campaign's tables that have not been reported yet."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    found = [hosted.table for hosted in unreported([campaign])]
    return page(request, found, shapes.TableHeadSerializer)


@extend_schema(responses=shapes.TableSerializer)
def read_companion_table(request: Request, table_id: UUID) -> Response:
    """A table's state, and the moves open in it."""
    return _shown(_table(request, table_id, Need.VIEW))


@lists(shapes.StepSerializer)
def list_steps(request: Request, table_id: UUID) -> Response:
    """Every move and roll, newest first."""
    return page(request, log_of(_table(request, table_id, Need.VIEW)), shapes.StepSerializer)


@extend_schema(request=shapes.MoveBody, responses=shapes.TableSerializer)
def make_move(request: Request, table_id: UUID) -> Response:
    """Make one of the open moves. One that needs dice then waits for a roll."""
    table, sent = _table(request, table_id, Need.PLAY), body(shapes.MoveBody, request)
    tables.move(table, tables.Player.of(request.user), **sent)
    return _shown(table)


@extend_schema(request=shapes.RollBody, responses=shapes.TableSerializer)
def roll_dice(request: Request, table_id: UUID) -> Response:
    """Make the roll that a move is waiting for."""
    table, sent = _table(request, table_id, Need.PLAY), body(shapes.RollBody, request)
    tables.roll(table, tables.Player.of(request.user), **sent)
    return _shown(table)


@extend_schema(request=shapes.VersionBody, responses=shapes.TableSerializer)
def undo_move(request: Request, table_id: UUID) -> Response:
    """Take back the latest move. It stays in the log."""
    table, sent = _table(request, table_id, Need.PLAY), body(shapes.VersionBody, request)
    tables.undo(table, tables.Player.of(request.user), **sent)
    return _shown(table)


@extend_schema(request=shapes.FilingBody, responses=shapes.TableSerializer)
def file_table(request: Request, table_id: UUID) -> Response:
    """File a campaign's finished game as a report, which is then its `battle`."""
    actor, hosted = table_for(request.user, table_id, Need.PLAY)
    services.file_report(actor, hosted, **body(shapes.FilingBody, request))
    return _shown(hosted.table)


@extend_schema(request=None, responses={204: None})
def abandon_table(request: Request, table_id: UUID) -> Response:
    """Delete a campaign's table without reporting it."""
    services.abandon(*table_for(request.user, table_id, Need.PLAY))
    return Response(status=204)


def _table(request: Request, table_id: UUID, need: Need) -> Table:
    if Table.objects.filter(pk=table_id, is_hosted=True).exists():
        table = table_for(request.user, table_id, need)[1].table
    else:
        table = get_object_or_404(Table.objects.by_link(), pk=table_id)
    if need is Need.PLAY:
        limits.MOVES.spend(request)
    return table


def _shown(table: Table, status: int = 200) -> Response:
    return Response(shapes.TableSerializer(table).data, status=status)
