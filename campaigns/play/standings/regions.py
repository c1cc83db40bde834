"""Who leads each region of a game's drawn board."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.play.standings.table import Row
from rosters.models import Crew
from rules.engine.game import Map, Region


@dataclass(frozen=True)
class Claim:
    crew: Crew
    hold: int
    is_home: bool


@dataclass(frozen=True)
class Contest:
    """`claims` run from the strongest down."""

    region: Region
    claims: list[Claim]

    @property
    def leaders(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.hold == self.claims[0].hold]


def contests(board: Map | None, rows: Sequence[Row]) -> list[Contest]:
    """A crew that has left the campaign no longer contests anything."""
    active = [row for row in rows if row.crew.is_active]

    def contest(region: Region) -> Contest:
        claims = [
            Claim(r.crew, r.figures[region.hold], bool(r.figures[region.home])) for r in active
        ]
        return Contest(region, sorted((c for c in claims if c.hold), key=lambda c: -c.hold))

    return [contest(region) for region in board.regions] if board else []
