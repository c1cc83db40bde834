"""Rosters and catalogues from files, and a crew's own roster file."""

from dataclasses import fields
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.house_rules import services as house_rules
from campaigns.core.access import Actor, Need, actor_in, crew_for
from campaigns.core.api.inputs import body
from campaigns.core.api.parsing import ObjectParser
from campaigns.play.crews.services import Founding
from campaigns.sequences.api import sequence_response
from campaigns.sequences.serializers import SequenceSerializer
from campaigns.transfer.imports import services
from campaigns.transfer.imports.serializers import (
    CatalogueImportBody,
    CataloguePreviewBody,
    CataloguePreviewSerializer,
    RosterFileSerializer,
    RosterImportBody,
    RosterPreviewBody,
    RosterPreviewSerializer,
    SourceBody,
)
from rosters.files import catalogue_sheet, previews
from rosters.files.catalogue_sheet import Stock
from rosters.files.layouts import IGNORE, Layout
from rosters.files.limits import MOST_BYTES
from rosters.files.opening import Opened, open_file
from rosters.files.previews import Choices, Preview
from rules.engine.refusal import Refusal
from rules.site.editing import shelf_called


class FileParser(ObjectParser):
    """Has room for the largest file in base 64."""

    most_bytes = MOST_BYTES * 3 // 2


@extend_schema(request=RosterPreviewBody, responses=RosterPreviewSerializer)
def preview_roster(request: Request, campaign_id: UUID) -> Response:
    """See what importing a roster would create. Nothing is stored."""
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    seen, opened, layout = _roster(actor, _given(RosterPreviewBody, request, actor))
    shown = vars(seen) | {
        "digest": seen.digest,
        "warnings": [*opened.questions.assumed(), *seen.warnings],
        "questions": opened.questions.asked,
        "rows": previews.rows(opened, layout, actor.campaign.game),
        "table": _table(layout) if layout else None,
    }
    return Response(RosterPreviewSerializer(shown).data)


@extend_schema(request=RosterImportBody, responses={201: SequenceSerializer})
def import_roster(request: Request, campaign_id: UUID) -> Response:
    """Begin a crew from a file, and get its founding sequence.

    The crew is yours, unless an arbitrator names a `player` or a `guest_name`.
    """
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    given = _given(RosterImportBody, request, actor)
    seen, *_ = _roster(actor, given)
    if not (name := given.get("name", seen.name)):
        raise Refusal("The file gives no name, so send one.", field="name")
    guest, is_nobodys = given.get("guest_name", ""), given["non_player"]
    owner = given.get("player", None if guest or is_nobodys else actor.user)
    founding = Founding(name, seen.faction, owner, guest, given.get("colour"), None, is_nobodys)
    sequence = services.import_roster(actor, founding, seen, given.get("digest", seen.digest))
    return sequence_response(sequence, status=201)


@extend_schema(responses=RosterFileSerializer)
def export_roster(request: Request, crew_id: UUID) -> Response:
    """A crew as a file that another campaign can import."""
    file = services.roster_file(*crew_for(request.user, crew_id, Need.VIEW))
    return Response(RosterFileSerializer(file).data)


@extend_schema(request=CataloguePreviewBody, responses=CataloguePreviewSerializer)
def preview_catalogue(request: Request, campaign_id: UUID) -> Response:
    """See what a table of profiles, gear or prices would change. Nothing is stored."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    _, shown = _catalogue(actor, _given(CataloguePreviewBody, request, actor))
    return _changes(actor, shown)


@extend_schema(request=CatalogueImportBody, responses=CataloguePreviewSerializer)
def import_catalogue(request: Request, campaign_id: UUID) -> Response:
    """Put a table of profiles, gear or prices into one of the house rules' lists."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    given = _given(CatalogueImportBody, request, actor)
    stock, shown = _catalogue(actor, given)
    house_rules.import_stock(actor, given["version"], stock)
    return _changes(actor, shown)


def _given(shape: type[SourceBody], request: Request, actor: Actor) -> dict[str, Any]:
    request.parsers = [FileParser()]
    given = body(shape, request, actor.campaign)
    services.READINGS.spend(request)
    return given


def _roster(actor: Actor, given: dict[str, Any]) -> tuple[Preview, Opened, Layout | None]:
    game, opened = actor.campaign.game, open_file(given["raw"], given["answers"])
    layout = previews.layout_of(opened, game, given["pointers"])
    choices = Choices(**{f.name: given[f.name] for f in fields(Choices) if f.name in given})
    return previews.preview(opened, layout, game, actor.campaign.rulebook, choices), opened, layout


def _catalogue(actor: Actor, given: dict[str, Any]) -> tuple[Stock, dict[str, Any]]:
    campaign, opened = actor.campaign, open_file(given["raw"], given["answers"])
    shelf = shelf_called(campaign.game, given["list"])
    layout = catalogue_sheet.catalogue_layout(opened, campaign.game, shelf, given["pointers"])
    stock = catalogue_sheet.read(layout, shelf, campaign.game, campaign.rulebook, opened.questions)
    return stock, {
        "differences": house_rules.preview_stock(campaign, stock),
        "warnings": [*opened.questions.assumed(), *opened.warnings, *stock.warnings],
        "questions": opened.questions.asked,
        "table": _table(layout),
    }


def _changes(actor: Actor, shown: dict[str, Any]) -> Response:
    version = actor.campaign.house_rules.version
    return Response(CataloguePreviewSerializer(shown | {"version": version}).data)


def _table(layout: Layout) -> dict[str, Any]:
    return {
        "sheets": [sheet.name for sheet in layout.sheets],
        "sheet": layout.sheet.name,
        "shape": layout.sheet.shape,
        "header": layout.header,
        "columns": list(layout.columns),
        "meanings": {IGNORE: "Not read"} | {each.key: each.label for each in layout.meanings},
    }
