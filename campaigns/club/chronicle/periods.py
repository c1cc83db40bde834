"""A campaign's approved battles, by cycle, or else by round, or else by date."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import UUID

from campaigns.models import Battle, Campaign


@dataclass(frozen=True)
class Period:
    """It has the number of its `cycle` or its `round`, if it is one."""

    key: str
    title: str
    cycle: int | None = None
    round: int | None = None
    battles: list[UUID] = field(default_factory=list)


def month_of(day: datetime) -> Period:
    return Period(f"{day:%Y-%m}", f"{day:%B %Y}")


def week_of(day: datetime) -> Period:
    monday = day - timedelta(days=day.weekday())
    return Period(f"{monday:%Y-%m-%d}", f"Week of {monday.day} {monday:%B}")


def periods(campaign: Campaign, by_date: Callable[[datetime], Period] = month_of) -> list[Period]:
    """Oldest first. Every cycle that has begun is one."""
    found = {
        f"cycle-{number}": Period(f"cycle-{number}", f"Cycle {number}: {phase}", number)
        for number, phase in campaign.cycles.values_list("number", "phase_name")
    }
    approved = campaign.battles.filter(status=Battle.Status.APPROVED).order_by("number")
    columns = ("pk", "cycle_number", "fixture__round__number", "reported_at")
    for pk, cycle, round_, at in approved.values_list(*columns):
        if cycle:
            period = Period(f"cycle-{cycle}", f"Cycle {cycle}", cycle=cycle)
        elif round_:
            period = Period(f"round-{round_}", f"Round {round_}", round=round_)
        else:
            period = by_date(campaign.local(at))
        found.setdefault(period.key, period).battles.append(pk)
    return list(found.values())
