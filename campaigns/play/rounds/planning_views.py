"""The guided set-up: one page, with a form for each step."""

from collections.abc import Callable
from itertools import groupby
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.core.access import Actor, Need, actor_in, crew_for
from campaigns.core.pages import page, refusals_on
from campaigns.play.rounds import planning
from campaigns.play.rounds.forms import LengthForm, ProposalForm, SlotsForm


def set_up_page(request: HttpRequest, actor: Actor, **refused: Form) -> HttpResponse:
    campaign, now = actor.campaign, planning.outline(actor.campaign)
    runs = groupby(enumerate(now.rounds, start=1), lambda numbered: numbered[1])
    specials = campaign.game.specials
    special_rounds = len({slot.round_number for slot in now.slots})
    context = {
        "now": now,
        "stamp": None if refused else campaign.version,
        "movable": [crew for crew in now.crews if actor.controls(crew)],
        "founding": [crew for crew in now.crews if not crew.is_active],
        "shape": [(kind, [number for number, _ in run]) for kind, run in runs],
        "needed": [
            (kind.name, count, count * special_rounds)
            for kind in (specials.kinds if specials and now.requirement else ())
            if now.requirement and (count := now.requirement.matches[kind.key])
        ],
        "length": LengthForm(None, campaign, now),
        "proposal": ProposalForm(None, campaign.game),
        "slots": SlotsForm(None, now),
        **refused,
    }
    return page(
        request, actor, "campaigns/play/rounds/set_up.html", context, 400 if refused else 200
    )


@require_POST
def change_faction(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.PLAY)
    planning.change_faction(actor, crew, request.POST.get("faction", ""))
    return redirect("schedule", actor.campaign.pk)


@require_POST
def set_length(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form = LengthForm(request.POST, actor.campaign, planning.outline(actor.campaign))

    def save() -> None:
        head_to_head = form.cleaned_data.get("head_to_head", False)
        planning.set_length(actor, form.blocks(), head_to_head=head_to_head)

    return _step(request, actor, "length", form, save)


@require_POST
def propose(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    form = ProposalForm(request.POST, actor.campaign.game)
    return _step(
        request, actor, "proposal", form, lambda: planning.propose(actor, **form.cleaned_data)
    )


@require_POST
def pick_scenarios(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    form = SlotsForm(request.POST, planning.outline(actor.campaign))

    def save() -> None:
        version, fill = form.cleaned_data["version"], "fill" in request.POST
        planning.pick_scenarios(actor, version, form.picks(), fill=fill)

    return _step(request, actor, "slots", form, save)


@require_POST
def start(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    planning.start(actor_in(request.user, campaign_id, Need.ARBITRATE))
    messages.success(request, "The schedule is drawn up. Play can begin.")
    return redirect("schedule", campaign_id)


def _step(
    request: HttpRequest, actor: Actor, name: str, form: Form, save: Callable[[], object]
) -> HttpResponse:
    if form.is_valid():
        with refusals_on(form):
            save()
            return redirect(reverse("schedule", args=[actor.campaign.pk], fragment=name))
    return set_up_page(request, actor, **{name: form})
