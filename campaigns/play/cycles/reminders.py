"""Telling the chat who is holding up the end of a cycle, and telling them."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils import dateformat, timezone

from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import Topic, broadcast, notify
from campaigns.models import Battle, Cycle, Role, Turn
from campaigns.models.notice import Reminder
from campaigns.play.cycles.selectors import progress
from rosters.models import Crew
from rules.engine.refusal import Conflict

logger = logging.getLogger(__name__)

EVERY, FOR_AT_MOST = timedelta(days=1), timedelta(days=14)
BETWEEN_NUDGES = timedelta(hours=1)
MOST_LINES = 15
TASKS: dict[str, str] = {
    Turn.Stage.ACTIONS: "choose actions",
    Turn.Stage.UPDATE: "update the roster",
}


@dataclass(frozen=True)
class HoldUp:
    """Something left for a crew to do, or with no crew, for the arbitrator."""

    crew: Crew | None
    task: str

    @property
    def is_a_guests(self) -> bool:
        return self.crew is not None and self.crew.owner_id is None

    def __str__(self) -> str:
        who = f"{self.crew.name} ({self.crew.player})" if self.crew else "The arbitrator"
        return f"{who} to {self.task}"


@dataclass(frozen=True)
class Nudge:
    """`guests` have no account, so no notice reaches them."""

    reminded: list[HoldUp]
    guests: list[HoldUp]


def hold_ups(cycle: Cycle) -> list[HoldUp]:
    """A crew that is only waiting, for a job or for somebody else's report, is not to blame."""
    everyone = progress(cycle)
    reports = {battle for each in everyone for battle in each.held_by}
    found = [h for battle in sorted(reports, key=lambda b: b.number) for h in _behind(battle)]
    return found + [
        HoldUp(each.turn.crew, TASKS[each.turn.stage])
        for each in everyone
        if each.turn.stage in TASKS and not each.held_by and not each.turn.on_defaults
    ]


def nudge(actor: Actor, cycle: Cycle) -> Nudge:
    with locked(actor.campaign, cycle):
        if cycle.status != Cycle.Status.ENDING:
            raise Conflict(f"{cycle} is {cycle.status}, so nobody is holding up its end.")
        if _reminded_within(cycle, BETWEEN_NUDGES):
            raise Conflict("They were reminded less than an hour ago.")
        if late := _remind(cycle):
            guests = [each for each in late if each.is_a_guests]
            return Nudge([each for each in late if not each.is_a_guests], guests)
        raise Conflict(f"Nobody is holding up cycle {cycle.number}.")


def send_due() -> None:
    """Daily, from a day after a cycle's end, until the campaign looks abandoned."""
    now = timezone.now()
    cycles = Cycle.objects.filter(
        status=Cycle.Status.ENDING,
        ended_at__range=(now - FOR_AT_MOST, now - EVERY),
        campaign__is_sample=False,
        campaign__importing_since=None,
    )
    for cycle in cycles.exclude(reminder__at__gt=now - EVERY).select_related("campaign"):
        try:
            with locked(cycle.campaign, cycle):
                if not _reminded_within(cycle, EVERY):
                    _remind(cycle)
        except Exception:
            logger.exception("The reminder for %s in %s was not sent.", cycle, cycle.campaign)


def _behind(battle: Battle) -> Iterator[HoldUp]:
    name = str(battle).lower()
    if battle.status == Battle.Status.DISPUTED:
        yield HoldUp(None, f"settle {name}")
    elif battle.status == Battle.Status.SUBMITTED:
        yield HoldUp(None, f"approve {name}")
    else:
        for side in battle.sides.select_related("crew__owner"):
            if not side.finished:
                yield HoldUp(side.crew, f"report {name}")


def _reminded_within(cycle: Cycle, period: timedelta) -> bool:
    return Reminder.objects.filter(cycle=cycle, at__gt=timezone.now() - period).exists()


def _remind(cycle: Cycle) -> list[HoldUp]:
    """Each person gets one notice. The arbitrators act for guests, so they get the guests' too."""
    campaign, late = cycle.campaign, hold_ups(cycle)
    Reminder.objects.update_or_create(cycle=cycle, defaults={"at": timezone.now()})
    if not late:
        return []
    url = reverse("cycle", args=[campaign.pk, cycle.number])
    broadcast(campaign, Topic.HOLD_UPS, _text(cycle, f"{cycle} is waiting for:", late), url)

    officials = campaign.members.filter(role__in=[Role.ARBITRATOR, Role.DEPUTY])
    official_ids = list(officials.values_list("user", flat=True))
    by_user: dict[int, list[HoldUp]] = defaultdict(list)
    for hold_up in late:
        owner_id = hold_up.crew.owner_id if hold_up.crew else None
        for user_id in [owner_id] if owner_id else official_ids:
            by_user[user_id].append(hold_up)
    for user_id, own in by_user.items():
        notify(campaign, [user_id], _text(cycle, f"{cycle} is waiting for you", own), url)
    return late


def _text(cycle: Cycle, heading: str, late: list[HoldUp]) -> str:
    lines = [heading, *(f"• {hold_up}" for hold_up in late[:MOST_LINES])]
    if len(late) > MOST_LINES:
        lines.append(f"and {len(late) - MOST_LINES} more")
    if cycle.deadline:
        deadline = cycle.deadline.astimezone(ZoneInfo(cycle.campaign.time_zone))
        lines.append(f"Defaults apply on {dateformat.format(deadline, 'l j F, H:i')}.")
    return "\n".join(lines)
