"""The arbitrator's queue."""

from dataclasses import dataclass

from campaigns.models import Battle, Campaign, Side
from campaigns.play.battles.selectors import battles_of, review

MOST_SHOWN = 40


@dataclass(frozen=True)
class Waiting:
    """A report that is not settled. It waits for its `late` sides, or is `behind` another."""

    battle: Battle
    headline: str
    unusual: list[str]
    late: list[Side]
    behind: Battle | None

    @property
    def is_ready(self) -> bool:
        return self.battle.status == Battle.Status.SUBMITTED and not self.behind


def queue(campaign: Campaign) -> list[Waiting]:
    """Oldest first, since a crew's reports are approved in order."""
    battles = battles_of(campaign).exclude(status__in=[*Battle.SETTLED, Battle.Status.SCHEDULED])
    found, held_up = [], dict[object, Battle]()
    for battle in battles.order_by("number")[:MOST_SHOWN]:
        seen = review(battle)
        sides = [each.side for each in seen.sides]
        late = [side for side in sides if not side.finished]
        behind = next((held_up[side.crew_id] for side in sides if side.crew_id in held_up), None)
        found.append(Waiting(battle, seen.headline, seen.unusual, late, behind))
        if not found[-1].is_ready:
            held_up |= {s.crew_id: behind or battle for s in sides if not s.crew.is_non_player}
    return found
