"""One crew through every campaign that a copy of it has entered."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Q

from campaigns.core.access import Visitor
from campaigns.models import Battle, Side
from rosters.models import Crew, Fighter
from rules.engine.crew import FighterStatus


@dataclass(frozen=True)
class Season:
    crew: Crew
    won: int
    drawn: int
    lost: int
    fallen: list[str]


def career_of(crew: Crew, visitor: Visitor) -> list[Season]:
    """Oldest first, and only in campaigns that the visitor may see."""
    root = crew.lineage or crew.pk
    seen = Q(campaign__is_public=True) | Q(campaign__members__user=visitor.pk or 0)
    line = Crew.objects.filter(Q(pk=root) | Q(lineage=root), seen, campaign__is_workshop=False)
    copies = list(line.distinct().select_related("campaign").order_by("created_at"))
    sides = Side.objects.filter(crew__in=copies, battle__status=Battle.Status.APPROVED)
    results = Counter(sides.values_list("crew", "result"))
    dead = Fighter.objects.filter(crew__in=copies, struck=False, status=FighterStatus.DEAD)
    fallen = list(dead.order_by("position").values_list("crew", "name"))
    return [
        Season(
            each,
            won=results[each.pk, "won"],
            drawn=results[each.pk, "drew"],
            lost=results[each.pk, "lost"],
            fallen=[name for crew_id, name in fallen if crew_id == each.pk],
        )
        for each in copies
    ]
