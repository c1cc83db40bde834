"""A crew, of today or of the past, as its roster page shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.cards import Card, Panel, Total
from rules.engine.crew import Crew, FighterStatus
from rules.engine.game import AnyGame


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
    cards = [game.card(fighter, crew, book) for fighter in crew.everyone]
    panels = game.panels(crew, book) if crew.faction else ()
    return Sheet(crew.status, game.totals(crew, book), cards, panels)
