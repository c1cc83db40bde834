"""A campaign's nights, games and deadlines as a feed. Each member has a secret address for it."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from icalendar import Calendar, Event, Timezone

from campaigns.core.access import Actor, Need, actor_in
from campaigns.models import Campaign, Challenge, Cycle, Member
from campaigns.play.challenges.selectors import challenges_of
from rosters.models import new_code
from web.links import shared_link

A_GAME, A_NIGHT = timedelta(hours=2), timedelta(hours=3)


@require_safe
def feed(request: HttpRequest, calendar_code: str) -> HttpResponse:
    members = Member.objects.select_related("campaign")
    campaign = get_object_or_404(members, calendar_code=calendar_code).campaign
    calendar = Calendar(prodid="-//Aftermath//Campaign//EN", version="2.0")
    calendar.add("x-wr-calname", campaign.name)
    for event in _events(campaign, partial(shared_link, request)):
        calendar.add_component(event)
    if not calendar.subcomponents:  # RFC 5545 requires one.
        calendar.add_component(Timezone.from_tzid("UTC"))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


@require_POST
def renew(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    renew_address(actor_in(request.user, campaign_id, Need.MEMBER))
    messages.success(request, "The old address no longer works.")
    return redirect("nights", campaign_id)


def address_for(request: HttpRequest, actor: Actor) -> str:
    code = actor.campaign.members.get(user=actor.user).calendar_code
    return shared_link(request, reverse("calendar", args=[code]))


def renew_address(actor: Actor) -> None:
    actor.campaign.members.filter(user=actor.user).update(calendar_code=new_code())


def _events(campaign: Campaign, link: Callable[[str], str]) -> Iterator[Event]:
    for night in campaign.nights.all():
        url = link(night.get_absolute_url())
        event = _event(str(night.pk), f"{campaign.name}: club night", night.starts_at, url)
        event.add("duration", A_NIGHT)
        if night.place:
            event.add("location", night.place)
        yield event
    shown = (*Challenge.OPEN, Challenge.Status.PLAYED)
    for challenge in challenges_of(campaign).filter(status__in=shown):
        if start := challenge.starts_at:
            event = _event(
                str(challenge.pk), str(challenge), start, link(challenge.get_absolute_url())
            )
            event.add("duration", A_GAME)
            is_agreed = challenge.status != Challenge.Status.ISSUED
            event.add("status", "CONFIRMED" if is_agreed else "TENTATIVE")
            yield event
    for cycle in campaign.cycles.defer("opening"):
        if cycle.deadline:
            what = "ends" if cycle.status == Cycle.Status.OPEN else "is finished with defaults"
            url = link(reverse("cycle", args=[campaign.pk, cycle.number]))
            uid = f"{campaign.pk}-{cycle.number}-{cycle.status}"
            yield _event(uid, f"{campaign.name}: cycle {cycle.number} {what}", cycle.deadline, url)


def _event(uid: str, summary: str, start: datetime, url: str) -> Event:
    event = Event(uid=f"{uid}@aftermath")
    for name, value in {
        "summary": summary,
        "dtstart": start.astimezone(UTC),
        "dtstamp": timezone.now(),
        "url": url,
    }.items():
        event.add(name, value)
    return event
