"""The whole season as dated cycles."""

import zlib
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.models import Campaign, CycleEvent
from campaigns.play.cycles import timetable
from rules.site.phases import WEEK

PLANNED = "planned"


@dataclass(frozen=True)
class Dated:
    """A cycle that was played before the campaign moved in has no dates.

    An end that `is_estimate` is no deadline: it supposes a cycle a week.
    """

    number: int
    phase: str
    phase_name: str
    has_battles: bool
    status: str
    starts_at: datetime | None
    ends_at: datetime | None
    is_estimate: bool = False
    is_fixed: bool = False
    skipped: int = 0
    events: list[CycleEvent] = field(default_factory=list)


def season_of(campaign: Campaign) -> list[Dated]:
    cycles, events = list(campaign.cycles.defer("opening")), list(campaign.events.all())
    length = timedelta(days=campaign.cycle_days) if campaign.cycle_days else WEEK
    start, season = campaign.local(campaign.created_at), []

    def events_in(number: int) -> list[CycleEvent]:
        return [event for event in events if event.cycle_number == number]

    for cycle in cycles:
        about = cycle.number, cycle.phase, cycle.phase_name, cycle.has_battles, cycle.status
        if cycle.closed_at and not cycle.ended_at:
            season.append(Dated(*about, None, None))
            continue
        known = cycle.ended_at or cycle.deadline
        end = campaign.local(known or max(start + length, timezone.now()))
        season.append(Dated(*about, start, end, not known, events=events_in(cycle.number)))
        start = end
    for number, planned in enumerate(timetable.cycles_ahead(campaign, cycles), len(cycles) + 1):
        phase, end = planned.phase, planned.end_after(start, length)
        is_fixed = end == planned.ends_at
        season.append(
            Dated(
                *(number, phase.key, phase.name, phase.battles, PLANNED, start, end),
                is_estimate=not (is_fixed or campaign.cycle_days),
                is_fixed=is_fixed,
                skipped=planned.skipped,
                events=events_in(number),
            )
        )
        start = end
    return season


def version_of(campaign: Campaign) -> int:
    """Changes with the cycles to come, so that a second tap does not remove a second one."""
    plan = campaign.cycles.count(), timetable.cycles_ahead(campaign)
    return zlib.crc32(repr(plan).encode()) >> 1
