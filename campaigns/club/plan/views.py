from uuid import UUID

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaigns.club.plan import events, selectors, services
from campaigns.club.plan.forms import EditForm, EventForm
from campaigns.core.access import Need, actor_in, row_for
from campaigns.core.pages import cleaned, page, refusals_on
from campaigns.models import CycleEvent
from campaigns.play.cycles import timetable
from rules.engine.refusal import Refusal


@require_safe
def season(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.MEMBER)
    campaign = actor.campaign
    context = {
        "cycles": selectors.season_of(campaign),
        "first_planned": campaign.cycles.count() + 1,
        "events": campaign.events.filter(cycle_number=None),
        "phases": timetable.kinds_of_cycle(campaign),
        "version": selectors.version_of(campaign),
    }
    return page(request, actor, "campaigns/club/plan/season.html", context)


@require_POST
def edit_season(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    try:
        with timezone.override(actor.campaign.time_zone):
            services.edit(actor, services.Edit(**cleaned(EditForm(request.POST))))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("season", campaign_id)


def pin_event(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form = EventForm(request.POST or None, actor.campaign, request.GET.dict())
    if form.is_valid():
        with refusals_on(form):
            events.pin(actor, form.twist(), form.request_id())
            return redirect("season", campaign_id)
    return page(request, actor, "campaigns/club/plan/event.html", {"form": form})


def change_event(request: HttpRequest, event_id: UUID) -> HttpResponse:
    actor, event = row_for(request.user, CycleEvent, event_id, Need.ARBITRATE)
    if "take_down" in request.POST:
        events.take_down(actor, event)
        return redirect("season", actor.campaign.pk)
    form = EventForm(request.POST or None, actor.campaign, model_to_dict(event))
    if form.is_valid():
        with refusals_on(form):
            events.change(actor, event, form.twist())
            return redirect("season", actor.campaign.pk)
    return page(request, actor, "campaigns/club/plan/event.html", {"form": form, "event": event})
