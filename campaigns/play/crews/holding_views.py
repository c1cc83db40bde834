"""The arbitrator's pages for the pool of holdings."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.core.access import Need, actor_in, row_for
from campaigns.core.pages import page, refusals_on
from campaigns.play.crews import holdings
from campaigns.play.crews.forms import AssignForm, PoolForm
from campaigns.play.standings.board import board
from rosters.models import Holding
from web.names import Alphabetical


def pool(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form = PoolForm(request.POST or None, actor.campaign)
    if form.is_valid():
        with refusals_on(form):
            holdings.add_to_pool(actor, form.cleaned_data["name"], form.request_id())
            return redirect("ground", campaign_id)
    context = {
        "form": form,
        "board": board(actor.campaign, actor.campaign.crews.order_by(Alphabetical("name"))),
    }
    return page(request, actor, "campaigns/play/crews/pool.html", context)


def holding_page(request: HttpRequest, holding_id: UUID) -> HttpResponse:
    actor, holding = row_for(request.user, Holding, holding_id, Need.ARBITRATE)
    form = AssignForm(request.POST or None, actor.campaign)
    if form.is_valid():
        with refusals_on(form):
            holdings.assign(actor, holding, form.cleaned_data["crew"], form.cleaned_data["reason"])
            return redirect("ground", actor.campaign.pk)
    return page(
        request, actor, "campaigns/play/crews/holding.html", {"form": form, "holding": holding}
    )


@require_POST
def remove(request: HttpRequest, holding_id: UUID) -> HttpResponse:
    actor, holding = row_for(request.user, Holding, holding_id, Need.ARBITRATE)
    holdings.remove_from_pool(actor, holding)
    messages.success(request, f"The {holding} is out of the pool.")
    return redirect("ground", actor.campaign.pk)
