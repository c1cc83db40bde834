from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaigns.core.access import Need, actor_in, signed_in
from campaigns.core.forms import active_crews
from campaigns.core.pages import page, refusals_on
from campaigns.transfer.exports import limits, reading, restoring, writing
from campaigns.transfer.exports.downloads import download
from campaigns.transfer.exports.forms import ImportForm


@require_safe
def downloads(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    context = {"crews": active_crews(actor.campaign)}
    return page(request, actor, "campaigns/transfer/exports/downloads.html", context)


@require_safe
def export_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = actor_in(request.user, campaign_id, Need.MEMBER).campaign
    writing.EXPORTS.spend(request)
    with timezone.override(campaign.time_zone):
        ending = f"-{timezone.localdate()}.json"
    return download(campaign, ending, writing.export_campaign(campaign), "application/json")


def import_campaign(request: HttpRequest) -> HttpResponse:
    user = signed_in(request.user)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusals_on(form):
            file = reading.read(form.cleaned_data["file"].read(limits.MOST_BYTES + 1))
            restoring.IMPORTS.spend(request)
            campaign = restoring.restore(user, file, form.cleaned_data["name"])
            news = f"Send each player the link that claims their {campaign.game.words.crew}."
            messages.success(request, f"{campaign} is imported, and private for now. {news}")
            return redirect("people", campaign.pk)
    status = 400 if form.errors else 200
    return render(request, "campaigns/transfer/exports/import.html", {"form": form}, status=status)
