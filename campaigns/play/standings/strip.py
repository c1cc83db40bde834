"""The season at a glance: every cycle or round, past and planned, grouped by phase."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from campaigns.models import Campaign, Cycle, Round
from campaigns.play.cycles.timetable import cycles_ahead
from campaigns.play.rounds.selectors import is_over

MOST_NEARBY = 14


@dataclass(frozen=True)
class Stop:
    """`state` is "closed", "open", "ending", or "planned" for one that has not begun."""

    number: int
    phase_name: str
    state: str


@dataclass(frozen=True)
class Strip:
    """`unit` is "cycle" or "round", which is also the name of a stop's page."""

    unit: str
    current: Cycle | Round | None
    stops: list[Stop]

    @property
    def phases(self) -> list[tuple[str, list[Stop]]]:
        return [(name, list(run)) for name, run in groupby(self.stops, lambda s: s.phase_name)]

    def nearby(self) -> "Strip":
        """Of a long season, only the stops around the present."""
        now = self.current.number if self.current else len(self.stops)
        first = max(0, min(now - MOST_NEARBY // 2, len(self.stops) - MOST_NEARBY))
        return replace(self, stops=self.stops[first : first + MOST_NEARBY])


def season_strip(campaign: Campaign, cycles: Sequence[Cycle]) -> Strip:
    stops = [Stop(cycle.number, cycle.phase_name, cycle.status) for cycle in cycles]
    if not campaign.finished_at:
        ahead = enumerate(cycles_ahead(campaign, cycles), start=len(cycles) + 1)
        stops += [Stop(number, each.phase.name, "planned") for number, each in ahead]
    current = next((cycle for cycle in cycles if cycle.status != Cycle.Status.CLOSED), None)
    return Strip("cycle", current, stops)


def round_strip(campaign: Campaign, rounds: Sequence[Round]) -> Strip:
    """The strip of `rounds`, read `with_progress`."""
    current = None if campaign.finished_at else next((r for r in rounds if not is_over(r)), None)

    def stop(round_: Round) -> Stop:
        state = "open" if round_ == current else "closed" if is_over(round_) else "planned"
        return Stop(round_.number, round_.kind if round_.is_drafted else "Round robin", state)

    return Strip("round", current, [stop(round_) for round_ in rounds])
