"""Telling people, and the chat, what is waiting for them."""

import logging
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import dateformat, timezone

from campaigns.club.week import selectors
from campaigns.club.week.selectors import HoldUp
from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import Topic, broadcast, notify
from campaigns.models import Campaign, Cycle, Role
from campaigns.play.cycles import timetable
from rules.engine.refusal import Conflict

logger = logging.getLogger(__name__)

EVERY, FOR_AT_MOST = timedelta(days=1), timedelta(days=14)
BETWEEN_NUDGES = timedelta(hours=1)
MOST_LINES = 15


@dataclass(frozen=True)
class Nudge:
    """`guests` have no account, so no notice reaches them."""

    reminded: list[HoldUp]
    guests: list[HoldUp]


def nudge(actor: Actor) -> Nudge:
    """At most once an hour, though the end of a cycle starts that afresh."""
    campaign = actor.campaign
    with locked(campaign):
        cycle = timetable.current_cycle(campaign)
        ended_at = [cycle.ended_at] if cycle and cycle.ended_at else []
        if _reminded_since(campaign, max([timezone.now() - BETWEEN_NUDGES, *ended_at])):
            raise Conflict("They were reminded less than an hour ago.")
        if not (late := selectors.hold_ups(campaign)):
            raise Conflict("Nothing is waiting for anyone.")
        _remind(campaign, cycle, late)
        return Nudge([e for e in late if not e.is_a_guests], [e for e in late if e.is_a_guests])


def send_due() -> None:
    """Daily, from a day after a cycle's end, until the campaign looks abandoned."""
    now = timezone.now()
    cycles = Cycle.objects.filter(
        status=Cycle.Status.ENDING,
        ended_at__range=(now - FOR_AT_MOST, now - EVERY),
        campaign__is_sample=False,
        campaign__importing_since=None,
    )
    for cycle in cycles.exclude(campaign__reminded_at__gt=now - EVERY).select_related("campaign"):
        try:
            with locked(cycle.campaign, cycle):
                if not _reminded_since(cycle.campaign, now - EVERY):
                    _remind(cycle.campaign, cycle, selectors.holding_up(cycle))
        except Exception:
            logger.exception("The reminder for %s in %s was not sent.", cycle, cycle.campaign)


def _reminded_since(campaign: Campaign, moment: datetime) -> bool:
    return campaign.reminded_at is not None and campaign.reminded_at > moment


def _remind(campaign: Campaign, cycle: Cycle | None, late: list[HoldUp]) -> None:
    """Each person gets one notice. The arbitrators act for guests, so they get the guests' too."""
    campaign.reminded_at = timezone.now()
    campaign.save(update_fields=["reminded_at"])
    if not late:
        return
    url, waiting = reverse("week", args=[campaign.pk]), f"{cycle or campaign} is waiting for"
    broadcast(campaign, Topic.HOLD_UPS, _text(cycle, f"{waiting}:", late), url)
    officials = campaign.members.filter(role__in=[Role.ARBITRATOR, Role.DEPUTY])
    official_ids = list(officials.values_list("user", flat=True))
    by_user: dict[int, list[HoldUp]] = defaultdict(list)
    for hold_up in late:
        owner_id = hold_up.crew.owner_id if hold_up.crew else None
        for user_id in [owner_id] if owner_id else official_ids:
            by_user[user_id].append(hold_up)
    for user_id, own in by_user.items():
        text = _text(cycle, f"{waiting} you", own)
        notify(campaign, [user_id], text, url if own[1:] else own[0].url)


def _text(cycle: Cycle | None, heading: str, late: list[HoldUp]) -> str:
    lines = [selectors.as_text(heading, late[:MOST_LINES])]
    if len(late) > MOST_LINES:
        lines.append(f"and {len(late) - MOST_LINES} more")
    if cycle and cycle.deadline:
        what = "It ends" if cycle.status == Cycle.Status.OPEN else "Defaults apply"
        when = dateformat.format(cycle.campaign.local(cycle.deadline), "l j F, H:i")
        lines.append(f"{what} on {when}.")
    return "\n".join(lines)
