from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.access import Need, crew_for, signed_in
from campaigns.core.pages import game_called, page, refusals_on
from campaigns.transfer.workshop import copying, services, trying
from campaigns.transfer.workshop.access import crew_to_copy, own_crew
from campaigns.transfer.workshop.careers import career_of
from campaigns.transfer.workshop.forms import CopyForm, SettingsForm, StartForm
from rosters.models import Crew
from rules.games import all_games

TEMPLATES = "campaigns/transfer/workshop"


@require_safe
def my_crews(request: HttpRequest) -> HttpResponse:
    user = signed_in(request.user)
    playing = Crew.objects.filter(owner=user, campaign__is_workshop=False)
    context = {
        "crews": services.crews_of(user),
        "playing": playing.select_related("campaign").order_by("-created_at"),
        "games": [game for game in all_games().values() if game.purse],
        "trial": trying.trial_in(request.session),
    }
    return render(request, f"{TEMPLATES}/list.html", context)


def build(request: HttpRequest, key: str) -> HttpResponse:
    """A visitor's crew lives in their session until they sign up."""
    game = game_called(key)
    form = StartForm(request.POST or None, game)
    if form.is_valid():
        with refusals_on(form):
            if not request.user.is_authenticated:
                trying.begin(request, form.start())
                return redirect("try_builder")
            return redirect(services.start(signed_in(request.user), form.start()))
    games = [each for each in all_games().values() if each.purse]
    context = {"form": form, "game": game, "words": game.words, "games": games}
    return render(request, f"{TEMPLATES}/build.html", context, status=400 if form.errors else 200)


@require_POST
def import_crew(request: HttpRequest, key: str) -> HttpResponse:
    actor = services.open_workshop(signed_in(request.user), game_called(key))
    return redirect("import_roster", actor.campaign.pk)


@require_POST
def rebuild(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    sequence = services.reopen(*own_crew(request.user, crew_id))
    return redirect(
        f"{sequence.get_absolute_url()}?{urlencode({'on': request.POST.get('on', '')})}"
    )


def settings(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = own_crew(request.user, crew_id)
    budget = services.budget_of(actor.campaign)
    form = SettingsForm(request.POST or None, budget, actor.campaign.is_public)
    if form.is_valid():
        services.share(actor, form.cleaned_data["is_shared"])
        if (wanted := form.cleaned_data.get(services.BUDGET)) != budget:
            return redirect(services.reopen(actor, crew, wanted))
        return redirect("crew_settings", crew.pk) if actor.campaign.is_public else redirect(crew)
    return page(request, actor, f"{TEMPLATES}/settings.html", {"form": form, "crew": crew})


def delete(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = own_crew(request.user, crew_id)
    if request.method != "POST":
        return page(request, actor, f"{TEMPLATES}/delete.html", {"crew": crew})
    services.delete(actor)
    messages.success(request, f"{crew.name} is deleted.")
    return redirect("my_crews")


def copy(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    user, (actor, crew) = signed_in(request.user), crew_to_copy(request.user, crew_id)
    open_to, has_a_past = copying.campaigns_open_to(user, crew), not actor.campaign.is_workshop
    form = CopyForm(request.POST or None, crew, open_to, has_a_past=has_a_past)
    context: dict[str, object] = {"form": form, "crew": crew, "open_to": open_to}
    if form.is_valid():
        with refusals_on(form):
            into, how = form.actors.get(form.cleaned_data["into"]), form.cleaned_data.get("how")
            said = f"{form.cleaned_data['into']} {how}"
            is_preview = request.POST.get("agreed") != said and (into is not None or has_a_past)
            done = copying.copy(
                user, crew, into, as_veterans=how == "veterans", is_preview=is_preview
            )
            if not is_preview:
                return redirect(done.sequence)
            context |= {"copy": done, "into": into, "said": said}
    return page(request, actor, f"{TEMPLATES}/copy.html", context)


@require_safe
def career(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.VIEW)
    context = {"crew": crew, "seasons": career_of(crew, request.user)}
    return page(request, actor, f"{TEMPLATES}/career.html", context)
