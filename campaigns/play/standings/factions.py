"""The standings by faction, and who won the finale, for a game with Special rounds."""

from dataclasses import dataclass

from campaigns.models import Campaign
from campaigns.play.rounds.selectors import finale_winners
from campaigns.play.standings.table import Row, Standings


@dataclass(frozen=True)
class FactionRow:
    name: str
    rows: list[Row]

    @property
    def played(self) -> int:
        return sum(row.figures["played"] for row in self.rows)

    @property
    def won(self) -> int:
        return sum(row.figures["won"] for row in self.rows)


def by_faction(campaign: Campaign, table: Standings) -> list[FactionRow]:
    if not campaign.game.specials or not table.rows:
        return []
    factions = [
        FactionRow(option.label, [row for row in table.rows if row.crew.faction == option.key])
        for option in campaign.game.factions(campaign.rulebook)
    ]
    return sorted(factions, key=lambda faction: -faction.won)


def champions(campaign: Campaign, table: Standings) -> list[Row]:
    """Everyone who won their match of the finale, in the table's order."""
    winners = finale_winners(campaign) if campaign.game.specials else set()
    return [row for row in table.rows if row.crew.pk in winners]
