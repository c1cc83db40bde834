"""Arranging club nights, and saying who is coming."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from campaigns.club.nights import selectors, tables
from campaigns.core.access import Actor
from campaigns.core.feed import announce_deed, tell_officials, tell_owners
from campaigns.core.locking import locked
from campaigns.core.notices import inbox
from campaigns.core.notices.outbox import Topic, broadcast, notify
from campaigns.core.receipts import Once
from campaigns.models import Battle, Night
from rosters.models import Crew
from rules.engine.refusal import Conflict, Refusal
from rules.site.phases import WEEK

logger = logging.getLogger(__name__)

MOST_WEEKS, MOST_NIGHTS = 52, 500
ASKED_AGAIN_BEFORE = timedelta(days=2)


@dataclass(frozen=True)
class Dates:
    """A night, and the same again for so many `weeks` in all."""

    id: UUID
    starts_at: datetime
    place: str = ""
    weeks: int = 1


def arrange(actor: Actor, dates: Dates) -> Night:
    """Returns the first. The rest keep its time by the local clock."""
    campaign = actor.campaign
    once = Once(campaign, dates.id, "club night", vars(dates))
    with locked(campaign):
        if once.made_before():
            return once.row_among(campaign.nights.all())
        once.check_unused(Night.objects.all())
        if campaign.nights.count() + dates.weeks > MOST_NIGHTS:
            raise Refusal(f"A campaign has at most {MOST_NIGHTS} club nights.", field="weeks")
        once.record(dates.id)
        first, *rest = Night.objects.bulk_create(
            Night(
                id=uuid4() if week else dates.id,
                campaign=campaign,
                starts_at=campaign.local(dates.starts_at) + WEEK * week,
                place=dates.place,
            )
            for week in range(dates.weeks)
        )
        weekly = f", and weekly for {len(rest)} more" if rest else ""
        news = announce_deed(actor, f"arranged a club night for {first}{weekly}.")
        broadcast(campaign, Topic.ANNOUNCEMENTS, news, first.get_absolute_url())
        _ask(first)
        return first


def move(actor: Actor, night: Night, starts_at: datetime, place: str) -> None:
    """Answers stand, and those who gave one are told."""
    with locked(actor.campaign, night):
        if (night.starts_at, night.place) == (starts_at, place):
            return
        was, night.starts_at, night.place = str(night), starts_at, place
        night.save(update_fields=["starts_at", "place"])
        where = f", at {place}" if place else ""
        news = announce_deed(actor, f"moved the club night of {was} to {night}{where}.")
        tell_owners(actor, actor.campaign.crews.entered(), news, night.get_absolute_url())
        broadcast(actor.campaign, Topic.ANNOUNCEMENTS, news, night.get_absolute_url())


def call_off(actor: Actor, night: Night, *, and_later: bool = False) -> None:
    campaign = actor.campaign
    with locked(campaign, night):
        later = Q(starts_at__gt=night.starts_at) if and_later else Q()
        nights = campaign.nights.filter(Q(pk=night.pk) | later)
        played = campaign.battles.filter(seats__night__in=nights).exclude(status=Battle.Status.VOID)
        if battle := played.first():
            raise Conflict(f"{battle} was played then, so that night stays on record.")
        more = " and every later one" if nights.count() > 1 else ""
        news = announce_deed(actor, f"called off the club night of {night}{more}.")
        url = reverse("nights", args=[campaign.pk])
        tell_owners(actor, campaign.crews.entered(), news, url)
        broadcast(campaign, Topic.ANNOUNCEMENTS, news, url)
        inbox.discard(campaign.notices.filter(url__in=[each.get_absolute_url() for each in nights]))
        nights.delete()


def answer(actor: Actor, night: Night, crew: Crew, is_coming: bool) -> None:
    """One who is no longer coming leaves their table, unless its game has been played."""
    actor.must_control(crew)
    campaign = actor.campaign
    with locked(campaign, night, crew):
        if not crew.is_in_play or crew.is_non_player:
            raise Refusal(f"{crew.name} are not among those who play.", field="crew")
        before = selectors.evening_of(night)
        night.attendance.update_or_create(crew=crew, defaults={"is_coming": is_coming})
        asking = campaign.notices.filter(answer_url=selectors.answer_url(night), user=crew.owner)
        inbox.mark_answered(asking)
        if before.is_paired and is_coming != (crew in before.coming):
            if not is_coming:
                tables.leave(actor, before, crew)
            news = f"{crew.name} {'are now' if is_coming else 'are no longer'} coming on {night}."
            tell_officials(actor, news, night.get_absolute_url())


def ask_again() -> None:
    """Two days before a night, ask those who have not said, unless they were asked just lately."""
    now = timezone.now()
    due = Night.objects.filter(
        Q(asked_at=None) | Q(asked_at__lt=F("starts_at") - 2 * ASKED_AGAIN_BEFORE),
        starts_at__range=(now, now + ASKED_AGAIN_BEFORE),
        campaign__importing_since=None,
        campaign__finished_at=None,
    )
    for night in due.select_related("campaign__house_rules"):
        try:
            with locked(night.campaign, quietly=True):
                if due.filter(pk=night.pk).exists():
                    _ask(night)
        except Exception:
            logger.exception("Nobody was asked to %s in %s.", night, night.campaign)


def _ask(night: Night) -> None:
    if night.starts_at > timezone.now() - selectors.LASTS:
        unsaid = [crew.owner_id for crew in selectors.evening_of(night).unsaid]
        question = f"Are you coming to club night on {night}?"
        notify(
            night.campaign, unsaid, question, night.get_absolute_url(), selectors.answer_url(night)
        )
    night.asked_at = timezone.now()
    night.save(update_fields=["asked_at"])
