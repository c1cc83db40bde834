"""A crew, of today or of the past, as its roster page shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from rosters import models
from rosters.snapshots import fighter_value
from rules.engine.cards import Card, Panel, Total
from rules.engine.crew import Crew, FighterStatus
from rules.engine.game import AnyGame
from web.prepared import prepared


@dataclass(frozen=True)
class Sheet:
    status: str
    sums: dict[str, Total]
    cards: list[Card]
    panels: Sequence[Panel]

    @property
    def totals(self) -> list[Total]:
        return [total for total in self.sums.values() if not total.minor]

    @property
    def serving(self) -> list[Card]:
        return [card for card in self.cards if card.status == FighterStatus.ACTIVE]

    @property
    def gone(self) -> list[Card]:
        return [card for card in self.cards if card.status != FighterStatus.ACTIVE]


def sheet_of(crew: Crew, game: AnyGame, book: Any) -> Sheet:
    """An opponent who is only a name has no faction, and so nothing for a game's panels."""
    cards = game.cards(crew.everyone, crew, book)
    panels = game.panels(crew, book) if crew.faction else ()
    return Sheet(crew.status, game.totals(crew, book), cards, panels)


def captives_held(crew: models.Crew) -> list[Panel]:
    """A panel of other crews' fighters whom this one holds, if it holds any."""
    rules, own = crew.campaign.game.trading, str(crew.pk)
    if not (rules and crew.campaign.game.season):
        return []
    held = tuple(
        (row.name, f"of {row.crew.name}")
        for row in _naming(crew.campaign_id, own)
        if rules.captor_of(fighter_value(row)) == own
    )
    return [Panel("Captives", held)] if held else []


@prepared
def _naming(campaign_id: UUID, crew_id: str) -> QuerySet[models.Fighter]:
    """The fighters still serving whose marks name a crew."""
    marked = models.Fighter.objects.filter(crew__campaign=campaign_id, marks__icontains=crew_id)
    serving = marked.filter(struck=False, status__in=[FighterStatus.ACTIVE, FighterStatus.STASHED])
    return serving.select_related("crew").order_by("crew__name", "position")
