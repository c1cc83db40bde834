"""Who holds what."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, QuerySet

from campaigns.models import Battle, Campaign
from campaigns.play.crews.holdings import kinds
from campaigns.play.standings.table import pending_reports
from rosters.models import Crew, Holding
from web.names import Alphabetical
from web.prepared import prepared

AT_STAKE = Exists(pending_reports(Battle.objects.filter(stake=OuterRef("pk"))))


@dataclass(frozen=True)
class Tile:
    """A `pending` holding is at stake in a report that is not yet approved."""

    holding: Holding
    worth: str
    pending: bool
    copies: int = 1


@dataclass(frozen=True)
class Board:
    held: list[tuple[Crew, list[Tile]]]
    unclaimed: list[Tile]


def board(campaign: Campaign, crews: Iterable[Crew]) -> Board:
    if not campaign.game.stakes:
        return Board([], [])
    worth = kinds(campaign)
    tiles: dict[UUID | None, list[Tile]] = defaultdict(list)
    for holding in campaign.holdings.annotate(pending=AT_STAKE).order_by(
        "fixed", Alphabetical("name")
    ):
        tiles[holding.holder_id].append(Tile(holding, worth.get(holding.name, ""), holding.pending))
    return Board([(crew, tiles[crew.pk]) for crew in crews if crew.pk in tiles], tiles[None])


def at_a_glance(campaign: Campaign, crews: Sequence[Crew]) -> Board:
    """Some crews' holdings and the unclaimed ones, with those that are alike as one tile."""
    if not campaign.game.stakes:
        return Board([], [])
    shown = {None, *(crew.pk for crew in crews)}
    worth = kinds(campaign)
    tiles: dict[UUID | None, list[Tile]] = defaultdict(list)
    for holder, name, fixed, pending, copies in _alike(campaign):
        if holder in shown:
            kind = Holding(id=None, name=name, fixed=fixed)
            tiles[holder].append(Tile(kind, worth.get(name, ""), pending, copies))
    return Board([(crew, tiles[crew.pk]) for crew in crews if crew.pk in tiles], tiles[None])


@prepared
def _alike(campaign: Campaign) -> QuerySet[Holding, Any]:
    holdings = Holding.objects.filter(campaign=campaign).annotate(pending=AT_STAKE)
    alike = holdings.values_list("holder", "name", "fixed", "pending")
    return alike.annotate(n=Count("pk")).order_by("fixed", "name")
