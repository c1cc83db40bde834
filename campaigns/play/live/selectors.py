"""Reading a live battle: its log, and what each phone is shown of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from time import time_ns
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, UUIDField
from django.urls import reverse

from campaigns.models import Campaign, LiveBattle, LiveEvent, LiveSide
from rosters.models import Crew
from rules.engine.live import Force, Live
from rules.engine.refusal import Refusal
from rules.site.live_events import EVENTS, FORCE, Event, EventKind
from rules.site.live_log import Log, LogLine

RECENT_LINES = 25


@dataclass(frozen=True)
class CheckDue:
    """With a `round`, it is a check, which a mark of `checked` with that value puts away."""

    crew: str
    text: str
    round: int


@dataclass(frozen=True)
class Standing:
    """`cells` are named by owner and key, and hold whatever differs from the start.

    `latest` has the highest value that each cell's deeds or downings have had. `clock` is the least
    that a new event's should be.
    """

    version: int
    status: str
    clock: int
    cells: dict[str, int]
    latest: dict[str, int]
    prompts: list[CheckDue]
    log: list[LogLine]


def rules_of(campaign: Campaign) -> Live[Any]:
    if not campaign.game.live:
        raise Refusal(f"{campaign.game.name} is not tracked live. Report the result instead.")
    return campaign.game.live


def forces_of(live: LiveBattle) -> list[Force]:
    """None until play begins."""
    stored = live.sides.values_list("force", flat=True)
    return [FORCE.validate_python(force) for force in stored if force]


def events_in(rows: QuerySet[LiveEvent]) -> list[Event]:
    stored = rows.values_list("key", "said")
    return EVENTS.validate_python([{**said, "id": str(key)} for key, said in stored])


def log_of(live: LiveBattle) -> Log:
    return Log(forces_of(live), events_in(live.events.all()))


def next_clock(log: Log) -> int:
    """In milliseconds, and later than any so far."""
    return max(time_ns() // 10**6, log.events[-1].clock + 1 if log.events else 0)


def standing_of(live: LiveBattle, log: Log, *, in_full: bool = False) -> Standing:
    """Unless `in_full`, only the latest marks are in its log: any can be changed on its card."""
    rules, state = rules_of(live.campaign), log.state
    lines = log.lines(rules)
    older = len(lines) - RECENT_LINES
    shown = [
        line for n, line in enumerate(lines) if in_full or n >= older or line.kind != EventKind.MARK
    ]
    prompts = [
        CheckDue(force.id, f"{force.name}: {due.text}", due.round)
        for force in (log.forces if live.is_open else ())
        for due in rules.due(force, state)
    ]
    return Standing(
        live.version, live.status, next_clock(log), log.cells, log.latest, prompts, shown
    )


def with_live_battle(crews: QuerySet[Crew]) -> QuerySet[Crew]:
    """Mark each crew with the latest that it is in, at no extra query."""
    sides = LiveSide.objects.filter(crew=OuterRef("pk"), live__status__in=LiveBattle.OPEN)
    return crews.annotate(
        playing_in=Subquery(sides.order_by("-pk").values("live")[:1], UUIDField())
    )


def tasks(crews: Iterable[Crew]) -> Iterator[tuple[str, str]]:
    """For crews loaded `with_live_battle`."""
    for crew in crews:
        if live_id := vars(crew)["playing_in"]:
            yield f"Go to the table: {crew.name} are playing", reverse("live", args=[live_id])
