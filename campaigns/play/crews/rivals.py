"""A crew's record against each of those it has met."""

from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from campaigns.models import Battle, Side
from rosters.models import Crew
from rules.engine.facts import Result
from web.prepared import prepared


@dataclass
class Rivalry:
    crew: Crew
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def rivalries(crew: Crew) -> list[Rivalry]:
    """Over approved reports, the most met first. Two who won or lost together have not met."""
    found: dict[Crew, Rivalry] = {}
    for side in _others(crew):
        if side.own != side.result or side.own == Result.DREW:
            rivalry = found.setdefault(side.crew, Rivalry(side.crew))
            rivalry.won += side.own == Result.WON
            rivalry.drawn += side.own == Result.DREW
            rivalry.lost += side.own == Result.LOST
    return sorted(found.values(), key=lambda each: (-each.played, each.crew.name.casefold()))


@prepared
def _others(crew: Crew) -> QuerySet[Any]:
    """The other sides of its battles, each with this crew's `own` result."""
    own = Side.objects.filter(crew=crew, battle=OuterRef("battle")).values("result")
    met = Side.objects.filter(battle__sides__crew=crew, battle__status=Battle.Status.APPROVED)
    met = met.exclude(crew=crew).select_related("crew").only("result", "crew__name", "crew__colour")
    return met.annotate(own=Subquery(own))
