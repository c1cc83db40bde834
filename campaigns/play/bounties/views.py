from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.access import Need, actor_in, row_for
from campaigns.core.pages import cleaned, page, refusals_on
from campaigns.models import Bounty
from campaigns.play.bounties import services
from campaigns.play.bounties.forms import BountyForm, ClaimForm


@require_safe
def bounty_list(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    bounties = actor.campaign.bounties.select_related("target", "fighter", "claimant", "battle")
    context = {"bounties": sorted(bounties, key=lambda bounty: bool(bounty.payment_id))}
    return page(request, actor, "campaigns/play/bounties/list.html", context)


def place(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form = BountyForm(request.POST or None, actor.campaign)
    if form.is_valid():
        with refusals_on(form):
            return redirect(services.place(actor, form.price()))
    return page(request, actor, "campaigns/play/bounties/place.html", {"form": form})


@require_POST
def withdraw(request: HttpRequest, bounty_id: UUID) -> HttpResponse:
    actor, bounty = row_for(request.user, Bounty, bounty_id, Need.ARBITRATE)
    services.withdraw(actor, bounty)
    return redirect(bounty)


@require_POST
def claim(request: HttpRequest, bounty_id: UUID) -> HttpResponse:
    actor, bounty = row_for(request.user, Bounty, bounty_id, Need.PLAY)
    given = cleaned(ClaimForm(request.POST, actor.campaign))
    if "drop" in request.POST:
        services.give_up(actor, bounty)
    else:
        services.claim(actor, bounty, **given)
    return redirect(given["battle"])
