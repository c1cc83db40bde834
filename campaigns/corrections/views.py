"""Each correction is one page: its form, then a preview of what it does to later play."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.core.access import (
    Actor,
    Need,
    actor_in,
    battle_for,
    challenge_for,
    entry_for,
    row_for,
)
from campaigns.core.forms import ReasonForm
from campaigns.core.pages import page, refusals_on
from campaigns.corrections import amending, deals, forms, grants, undoing, voiding
from campaigns.corrections.correcting import Effects, Ruling, StalePreview
from campaigns.models import Battle, Bounty, Challenge, Trade
from campaigns.play.battles.services import sides_of
from campaigns.play.battles.views import own_battle
from rosters.models import Crew
from rules.site.consequences import Way
from web.names import alphabetical

WAY = "way."


def void(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    actor, battle = battle_for(request.user, battle_id, Need.ARBITRATE)
    act = partial(voiding.void, actor, battle)
    return _rule(request, actor, ReasonForm(request.POST or None), act, "void", battle)


@require_POST
def call_off(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    actor, battle = own_battle(request, battle_id)
    voiding.call_off(actor, battle)
    messages.success(request, f"{battle} is called off.")
    return redirect(actor.campaign)


def amend(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    actor, battle = battle_for(request.user, battle_id, Need.ARBITRATE)
    form = forms.AmendForm(request.POST or None, actor, battle, sides_of(battle))

    def act(ruling: Ruling) -> Effects:
        reopen = [form.crews[key] for key in form.cleaned_data.get("reopen", ())]
        revision = form.cleaned_data["revision"]
        return amending.amend(actor, battle, revision, form.outcome(), reopen, ruling)

    return _rule(request, actor, form, act, "amend", battle)


def undo(request: HttpRequest, entry_id: int) -> HttpResponse:
    actor, entry = entry_for(request.user, entry_id, Need.ARBITRATE)
    if elsewhere := deals.page_to_undo(entry):
        return redirect(elsewhere)
    deeds = undoing.undoable(entry)
    form = forms.UndoForm(request.POST or None, deeds)

    def act(ruling: Ruling) -> Effects:
        return undoing.undo(actor, entry, form.cleaned_data["deeds"], ruling)

    return _rule(request, actor, form, act, "undo", entry.crew, entry=entry, deeds=deeds)


def void_forfeit(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    actor, challenge = challenge_for(request.user, challenge_id, Need.ARBITRATE)
    act = partial(deals.void_forfeit, actor, challenge)
    return _rule(request, actor, ReasonForm(request.POST or None), act, "forfeit", challenge)


def void_trade(request: HttpRequest, trade_id: UUID) -> HttpResponse:
    actor, trade = row_for(request.user, Trade, trade_id, Need.ARBITRATE)
    act = partial(deals.void_trade, actor, trade)
    return _rule(request, actor, ReasonForm(request.POST or None), act, "trade", trade)


def void_bounty(request: HttpRequest, bounty_id: UUID) -> HttpResponse:
    actor, bounty = row_for(request.user, Bounty, bounty_id, Need.ARBITRATE)
    act = partial(deals.void_bounty, actor, bounty)
    return _rule(request, actor, ReasonForm(request.POST or None), act, "bounty", bounty)


def grant(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form = forms.GrantForm(request.POST or None, actor.campaign, request.GET.get("crew", ""))
    if form.is_valid():
        with refusals_on(form):
            asked = {name: value for name, value in form.cleaned_data.items() if name != "id"}
            if grants.grant(actor, grant_id=form.request_id(), **asked):
                messages.success(request, "Done, and the players are told.")
            else:
                messages.info(request, "That was already done, so it was not done twice.")
            return redirect("desk", campaign_id)
    return page(request, actor, "campaigns/corrections/grant.html", {"form": form})


def _rule(
    request: HttpRequest,
    actor: Actor,
    form: Form,
    act: Callable[[Ruling], Effects],
    name: str,
    subject: Battle | Bounty | Challenge | Crew | Trade,
    **context: object,
) -> HttpResponse:
    """Make the correction if the request carries its preview's digest, or else preview it."""
    context |= {"form": form, "subject": subject}
    if form.is_valid():
        sent = request.POST.dict()
        choices = {key.removeprefix(WAY): str(sent[key]) for key in sent if key.startswith(WAY)}
        choices = {key: way for key, way in choices.items() if way}
        usual = Way.KEEP if sent.get("usual") == Way.KEEP else Way.UNDO
        digest = request.POST.get("digest", "")
        ruling = Ruling(form.cleaned_data["reason"], choices, digest, usual=usual)
        context |= {"ruling": ruling}
        with refusals_on(form):
            try:
                if ruling.digest:
                    act(ruling)
                    messages.success(request, "Done, and the players are told what changed.")
                    return redirect(subject)
            except StalePreview:
                context["is_stale"] = True
            effects = context["effects"] = act(replace(ruling, is_preview=True))
            by_crew = sorted(effects.consequences, key=lambda each: alphabetical(each.crew))
            context["consequences"] = [(each, each.key in choices) for each in by_crew]
    return page(request, actor, f"campaigns/corrections/{name}.html", context)
