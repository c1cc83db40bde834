"""Who holds what."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q

from campaigns.models import Battle, Campaign
from campaigns.play.crews.holdings import kinds
from campaigns.play.standings.table import pending_reports
from rosters.models import Crew, Holding
from web.names import Alphabetical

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
    shown = campaign.holdings.filter(Q(holder=None) | Q(holder__in=[crew.pk for crew in crews]))
    alike = shown.annotate(pending=AT_STAKE).values_list("holder", "name", "fixed", "pending")
    worth = kinds(campaign)
    tiles: dict[UUID | None, list[Tile]] = defaultdict(list)
    for holder, name, fixed, pending, copies in alike.annotate(n=Count("pk")).order_by(
        "fixed", "name"
    ):
        kind = Holding(id=None, name=name, fixed=fixed)
        tiles[holder].append(Tile(kind, worth.get(name, ""), pending, copies))
    return Board([(crew, tiles[crew.pk]) for crew in crews if crew.pk in tiles], tiles[None])
