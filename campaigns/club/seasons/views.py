from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.club.seasons import selectors, services
from campaigns.club.seasons.forms import SeasonForm
from campaigns.core.access import Need, actor_in
from campaigns.core.pages import page, refusals_on
from campaigns.play.cycles import timetable


def end(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    if request.method == "POST":
        services.end(actor)
        return redirect("awards", campaign_id)
    timetable.check_running(actor.campaign)
    context = {"outstanding": selectors.outstanding(actor.campaign)}
    return page(request, actor, "campaigns/club/seasons/end.html", context)


@require_POST
def reopen(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.reopen(actor)
    messages.success(request, "The campaign is open again.")
    return redirect(actor.campaign)


def next_season(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.OWN)
    form = SeasonForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            new = services.start_next_season(actor, **form.cleaned_data)
            messages.success(request, "The new season is ready.")
            return redirect("people", new.campaign.pk)
    return page(request, actor, "campaigns/club/seasons/next.html", {"form": form})
