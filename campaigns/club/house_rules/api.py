"""A campaign's house rules. Sequences already begun keep the rules that they began with."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.house_rules import adopting, selectors, services
from campaigns.club.house_rules.serializers import (
    AdoptionBody,
    DifferencesSerializer,
    ExportSerializer,
    HouseRulesBody,
    HouseRulesSerializer,
    HouseTableBody,
    HouseTableDetailSerializer,
    HouseTablesSerializer,
    ImportBody,
    NamedBody,
    RulebookSerializer,
    RulesVersionBody,
    RulesVersionSerializer,
    ShelfDetailSerializer,
    ShelfEntryBody,
    ShelfSerializer,
)
from campaigns.core.access import Need, actor_in
from campaigns.core.api.inputs import body
from campaigns.core.api.pagination import lists, page
from campaigns.core.api.parsing import ObjectParser
from campaigns.models import Campaign
from rules.engine.rulebook import Row, Shelf, Table
from rules.site import rule_files
from rules.site.editing import NEW, TableForm, added_to, entry_form, table_form
from rules.site.rule_differences import RuleDifference


class RuleFileParser(ObjectParser):
    most_bytes = 2 * rule_files.MOST_BYTES


@extend_schema(responses=HouseRulesSerializer)
def read_house_rules(request: Request, campaign_id: UUID) -> Response:
    """Every number, switch and price that the campaign plays by."""
    return _house_rules(actor_in(request.user, campaign_id, Need.VIEW).campaign)


@extend_schema(request=HouseRulesBody, responses=HouseRulesSerializer)
def change_house_rules(request: Request, campaign_id: UUID) -> Response:
    """Change some numbers or prices.

    Sequences already begun keep the rules that they began with.
    """
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.change_house_rules(actor, **body(HouseRulesBody, request, actor.campaign))
    return _house_rules(actor.campaign)


@extend_schema(responses=RulebookSerializer)
def read_rulebook(request: Request, campaign_id: UUID) -> Response:
    """Whether the site ships another rulebook, and what adopting it would do."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return Response(RulebookSerializer(adopting.offer_to(campaign)).data)


@extend_schema(request=AdoptionBody, responses=RulebookSerializer)
def adopt_rulebook(request: Request, campaign_id: UUID) -> Response:
    """Play by the shipped rulebook from now on. History and open sequences keep theirs."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    adopting.adopt(actor, **body(AdoptionBody, request))
    return Response(RulebookSerializer(adopting.offer_to(actor.campaign)).data)


@extend_schema(responses=HouseTablesSerializer)
def list_house_tables(request: Request, campaign_id: UUID) -> Response:
    """Every table that the campaign rolls on, beside the book's."""
    return _tables(actor_in(request.user, campaign_id, Need.VIEW).campaign)


@extend_schema(request=HouseTableBody, responses={201: HouseTableDetailSerializer})
def add_house_table(request: Request, campaign_id: UUID) -> Response:
    """Add a table of the group's own, as an extra step of a sequence."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.set_table(actor, key=NEW, **body(HouseTableBody, request))
    return _table_detail(actor.campaign, list(actor.campaign.rulebook.tables())[-1], status=201)


@extend_schema(responses=HouseTableDetailSerializer)
def read_house_table(request: Request, campaign_id: UUID, table: str) -> Response:
    """One table, with the inputs that its rows take."""
    return _table_detail(actor_in(request.user, campaign_id, Need.VIEW).campaign, table)


@extend_schema(request=HouseTableBody, responses=HouseTableDetailSerializer)
def replace_house_table(request: Request, campaign_id: UUID, table: str) -> Response:
    """Replace a table's dice and rows. A value that is left out takes its input's default."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    selectors.table_in(actor.campaign, table)
    services.set_table(actor, key=table, **body(HouseTableBody, request))
    return _table_detail(actor.campaign, table)


@extend_schema(request=RulesVersionBody, responses=HouseTablesSerializer)
def reset_house_table(request: Request, campaign_id: UUID, table: str) -> Response:
    """Put a table back to the book's, or remove one of the group's own."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    selectors.table_in(actor.campaign, table)
    services.reset_table(actor, key=table, **body(RulesVersionBody, request))
    return _tables(actor.campaign)


@lists(ShelfSerializer)
def list_shelves(request: Request, campaign_id: UUID) -> Response:
    """The lists that the campaign may add to: profiles, gear, scenarios and the like."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return page(request, campaign.game.rulebook().shelves(), ShelfSerializer)


@extend_schema(responses=ShelfDetailSerializer)
def read_shelf(request: Request, campaign_id: UUID, shelf: str) -> Response:
    """One list, with what the group has added to it."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return _shelf(campaign, selectors.shelf_in(campaign, shelf))


@extend_schema(request=ShelfEntryBody, responses=ShelfDetailSerializer)
def put_on_shelf(request: Request, campaign_id: UUID, shelf: str) -> Response:
    """Add to a list, or change something that the group added."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    found = selectors.shelf_in(actor.campaign, shelf)
    services.set_entry(actor, shelf=shelf, **body(ShelfEntryBody, request))
    return _shelf(actor.campaign, found)


@extend_schema(request=NamedBody, responses=ShelfDetailSerializer)
def take_off_shelf(request: Request, campaign_id: UUID, shelf: str) -> Response:
    """Remove something that the group added. Crews keep what they already have."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    found = selectors.shelf_in(actor.campaign, shelf)
    services.remove_entry(actor, shelf=shelf, **body(NamedBody, request))
    return _shelf(actor.campaign, found)


@extend_schema(responses=DifferencesSerializer)
def read_rule_differences(request: Request, campaign_id: UUID) -> Response:
    """What differs from the book, in words."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return _differences(campaign, selectors.differences(campaign))


@lists(RulesVersionSerializer)
def list_rule_versions(request: Request, campaign_id: UUID) -> Response:
    """Who changed what and when, newest first."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return page(request, selectors.History(campaign), RulesVersionSerializer)


@extend_schema(responses=ExportSerializer)
def export_house_rules(request: Request, campaign_id: UUID) -> Response:
    """The house rules as a file, which any campaign of the same game can import."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    file = rule_files.exported(campaign.game, campaign.rulebook)
    return Response(ExportSerializer({"file": file}).data)


@extend_schema(request=ImportBody, responses=DifferencesSerializer)
def import_house_rules(request: Request, campaign_id: UUID) -> Response:
    """Put a file's house rules in place of all the campaign's own, and say what that changes."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    request.parsers = [RuleFileParser()]
    given = body(ImportBody, request)
    changes = services.preview_import(actor.campaign, given["file"])
    if not given["preview"]:
        services.import_rules(actor, given["version"], given["file"])
    return _differences(actor.campaign, changes)


def _house_rules(campaign: Campaign) -> Response:
    book, standard = campaign.rulebook, campaign.game.rulebook()
    numbers = [
        {
            "key": key,
            "name": note.label,
            "group": note.group,
            "value": getattr(book.numbers, key),
            "standard": getattr(standard.numbers, key),
            "provenance": note.source,
        }
        for key, note in book.notes.items()
    ]
    shown = {"numbers": numbers, "prices": selectors.prices(campaign)}
    return Response(HouseRulesSerializer(shown | _version(campaign)).data)


def _version(campaign: Campaign) -> dict[str, Any]:
    return {"version": campaign.house_rules.version}


def _tables(campaign: Campaign) -> Response:
    tables = [_table(campaign, key) for key in campaign.rulebook.tables()]
    new = _inputs(table_form(campaign.game, NEW))
    return Response(HouseTablesSerializer({"tables": tables, "new": new}).data)


def _table_detail(campaign: Campaign, key: str, status: int = 200) -> Response:
    shown = _table(campaign, key) | _inputs(table_form(campaign.game, key))
    return Response(HouseTableDetailSerializer(shown).data, status=status)


def _table(campaign: Campaign, key: str) -> dict[str, Any]:
    table, usual = selectors.table_in(campaign, key), campaign.game.rulebook().tables().get(key)
    form = table_form(campaign.game, key)
    standard = _filled(form, usual) if usual else None
    return _filled(form, table) | _version(campaign) | {"key": key, "standard": standard}


def _filled(form: TableForm, table: Table[Row]) -> dict[str, Any]:
    rows = [{"values": form.row.values(row), "chance": table.chance(row)} for row in table.rows]
    return {
        "name": table.name,
        "provenance": table.source,
        "head": form.head_of(table),
        "rows": rows,
    }


def _inputs(form: TableForm) -> dict[str, Any]:
    return {"head_inputs": list(form.head), "row_inputs": list(form.row.inputs)}


def _shelf(campaign: Campaign, shelf: Shelf) -> Response:
    game, form = campaign.game, entry_form(campaign.game, shelf)
    added = added_to(shelf, game, campaign.rulebook)
    shown = {
        "key": shelf.key,
        "kind": shelf.kind,
        "title": shelf.title,
        "inputs": list(form.inputs),
        "listed": list(shelf.entries(game.rulebook())),
        "added": {name: form.values(entry) for name, entry in added.items()},
    }
    return Response(ShelfDetailSerializer(shown | _version(campaign)).data)


def _differences(campaign: Campaign, differences: list[RuleDifference]) -> Response:
    return Response(DifferencesSerializer(_version(campaign) | {"differences": differences}).data)
