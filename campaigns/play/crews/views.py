from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.access import Actor, Need, actor_in, crew_for
from campaigns.core.fragments import fragment
from campaigns.core.pages import page, refusals_on
from campaigns.core.pictures.selectors import album_of
from campaigns.play.battles.selectors import battles_of, headline, unsettled_of
from campaigns.play.crews import leaving, services, shopping
from campaigns.play.crews.forms import NOBODY, FoundingForm, OpponentForm, StyleForm, WithdrawalForm
from campaigns.play.crews.keepsakes import written_of
from campaigns.play.crews.offers import FIGHTER_INPUTS, offers_for
from campaigns.play.crews.rivals import rivalries
from campaigns.play.crews.sheets import captives_held, sheet_of
from campaigns.play.cycles import timetable
from campaigns.play.live.takedowns import feuds_of, takedowns_of
from campaigns.sequences import posted, screens
from campaigns.sequences.selectors import open_sequence
from rosters.history import Chapter, history
from rosters.models import Crew
from rosters.snapshots import snapshot
from rules.engine.crew import CrewStatus
from rules.engine.fields import Input, Pick
from rules.engine.prompts import Shop
from rules.engine.refusal import Refusal
from web.responses import status_of


def found(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    timetable.check_running(actor.campaign)
    followable = actor.campaign.crews.filter(status=CrewStatus.RETIRED)
    old = next((crew for crew in followable if str(crew.pk) == request.GET.get("after")), None)
    form = FoundingForm(request.POST or None, actor, old, for_guest="guest" in request.GET)
    if request.GET.get("guest") == NOBODY:
        form.initial["player"] = NOBODY
    if form.is_valid():
        with refusals_on(form):
            return redirect(services.found(actor, form.founding()))
    may_claim = not old and not actor.campaign.crews.entered().filter(owner=actor.user).exists()
    guests = (
        actor.campaign.crews.unclaimed()
        if may_claim and not {"guest", "new"} & {*request.GET}
        else ()
    )
    context = {"form": form, "predecessor": old, "guests": guests}
    return page(request, actor, "campaigns/play/crews/found.html", context)


def name_opponent(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    form = OpponentForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            crew = services.name_opponent(actor, form.cleaned_data["name"])
            next_page = reverse(
                "set_up" if "set-up" in request.GET else "report", args=[campaign_id]
            )
            return redirect(f"{next_page}?opponent={crew.pk}")
    return page(request, actor, "campaigns/play/crews/opponent.html", {"form": form})


def restyle(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.PLAY, in_workshop=True)
    form = StyleForm(request.POST or None, initial={"name": crew.name, "colour": crew.colour})
    if form.is_valid():
        with refusals_on(form):
            services.restyle(actor, crew, **form.cleaned_data)
            return redirect(crew)
    return page(request, actor, "campaigns/play/crews/restyle.html", {"form": form, "crew": crew})


def withdraw(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.PLAY)
    form = WithdrawalForm(request.POST or None, actor, crew)
    if form.is_valid():
        with refusals_on(form):
            leaving.withdraw(actor, crew, **form.cleaned_data)
            return redirect(actor.campaign if actor.owns(crew) else crew)
    context = {"form": form, "crew": crew, "lines": leaving.consequences(crew)}
    return page(request, actor, "campaigns/play/crews/withdraw.html", context)


@require_POST
def abandon(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.PLAY)
    services.abandon(actor, crew)
    return redirect("found", actor.campaign.pk)


@require_safe
def roster(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.VIEW)
    sheet, is_theirs = partial(_roster, actor, crew), crew.owner_id == request.user.pk
    content = fragment(request, actor, "campaigns/play/crews/_roster.html", sheet, is_theirs)
    context = {"crew": crew, "content": content}
    return page(request, actor, "campaigns/play/crews/roster.html", context)


def _roster(actor: Actor, crew: Crew) -> dict[str, Any]:
    game, now = actor.campaign.game, snapshot(crew)
    sheet = sheet_of(now, game, actor.campaign.rulebook)
    unsettled = unsettled_of(crew)
    return {
        "crew": crew,
        "controls": actor.controls(crew),
        "album": album_of(crew),
        "written": written_of(actor, crew),
        "totals": sheet.totals,
        "cards": sheet.serving,
        "gone": sheet.gone,
        "panels": [*sheet.panels, *captives_held(crew)],
        "rivals": () if actor.campaign.is_workshop else rivalries(crew),
        "book": actor.campaign.rulebook,
        "can_shop": actor.controls(crew) and shopping.is_open(crew),
        "debts": [(now.count(c.debt), c) for c in game.counters.values() if now.count(c.debt)],
        "pending": [battle for battle in unsettled if not battle.is_scheduled],
        "set_up": [battle for battle in unsettled if battle.is_scheduled],
        "can_follow": bool(game.successor)
        and crew.status == CrewStatus.RETIRED
        and not hasattr(crew, "successor"),
        "unfinished": open_sequence(crew) if actor.controls(crew) else None,
    }


@require_safe
def fighter(request: HttpRequest, crew_id: UUID, fighter_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.VIEW)
    game, now = actor.campaign.game, snapshot(crew)
    model = now.fighters.get(str(fighter_id))
    if model is None:
        raise Http404
    context = {
        "crew": crew,
        "controls": actor.controls(crew),
        "album": album_of(crew),
        "written": written_of(actor, crew, fighter_id),
        "card": game.cards([model], now, actor.campaign.rulebook)[0],
        "offers": list(offers_for(crew, model)) if actor.controls(crew) and model.active else (),
        "tallies": [
            (c.label, model.count(c.key))
            for c in game.counters.values()
            if c.on_fighters and not c.working and model.count(c.key)
        ],
        "feuds": feuds_of(model.id, takedowns_of(actor.campaign, crew)),
        "chapters": _with_battles(crew, history(crew, about=model.id)),
    }
    return page(request, actor, "campaigns/play/crews/fighter.html", context)


@require_safe
def ledger(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.VIEW)
    context = {
        "crew": crew,
        "chapters": _with_battles(crew, history(crew)[::-1]),
    }
    return page(request, actor, "campaigns/play/crews/history.html", context)


def _with_battles(crew: Crew, chapters: list[Chapter]) -> list[tuple[Chapter, str]]:
    """Pair each chapter with the headline of the battle that caused it, if one did."""
    battles = battles_of(crew.campaign).filter(sides__crew=crew)
    headlines = {battle.pk: headline(battle, list(battle.sides.all())) for battle in battles}
    return [(chapter, headlines.get(chapter.entry.source, "")) for chapter in chapters]


def _about(shop: Shop, asked: Mapping[str, Any]) -> Shop:
    """From a fighter's page: just the one deal, with that fighter picked."""

    def picked(field: Input) -> Input:
        if isinstance(field, Pick) and field.key in FIGHTER_INPUTS:
            return replace(field, default=asked.get("fighter"))
        return field

    deals = [
        replace(d, inputs=tuple(map(picked, d.inputs)))
        for d in shop.deals
        if d.key == asked.get("deal")
    ]
    return replace(shop, deals=tuple(deals)) if deals else shop


@require_POST
def go_shopping(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    trip = shopping.begin(*crew_for(request.user, crew_id, Need.PLAY))
    return redirect(f"{trip.get_absolute_url()}?{urlencode({'on': request.POST.get('on', '')})}")


def adjust(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.PLAY)
    sent, refusal = posted.Posted(request.POST), None
    if request.method == "POST":
        try:
            values = sent.values.get(sent.deal, {})
            done = services.adjust(actor, crew, sent.version, sent.deal, values, sent.reason)
        except Refusal as refused:
            refusal = refused
        else:
            messages.success(request, f"Adjusted. {done}.")
            return redirect(crew)
    _, shop = services.adjustments(crew)
    screen = screens.Screen(_about(shop, request.GET.dict()), None, sent, refusal)
    status = status_of(refusal) if refusal else 200
    return page(
        request, actor, "campaigns/play/crews/adjust.html", {"crew": crew, "screen": screen}, status
    )
