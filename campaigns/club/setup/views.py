from uuid import UUID

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.club.setup import services
from campaigns.club.setup.forms import CampaignForm, SettingsForm
from campaigns.core.access import Need, actor_in, signed_in
from campaigns.core.pages import page, refusals_on
from rules.games import all_games


def create(request: HttpRequest) -> HttpResponse:
    user = signed_in(request.user)
    form = CampaignForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            game = all_games()[form.cleaned_data["game"]]
            actor = services.create_campaign(user, game, form.settings())
            messages.success(request, "Your campaign is ready. Now bring in the players.")
            return redirect("people", actor.campaign.pk)
    status = 400 if form.errors else 200
    return render(request, "campaigns/club/setup/create.html", {"form": form}, status=status)


def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form = SettingsForm(request.POST or None, initial=model_to_dict(actor.campaign))
    if not actor.campaign.game.season:
        del form.fields["cycle_days"], form.fields["grace_days"]
    if form.is_valid():
        services.change_settings(actor, form.settings())
        messages.success(request, "Settings saved.")
        return redirect(actor.campaign)
    return page(request, actor, "campaigns/club/setup/settings.html", {"form": form})
