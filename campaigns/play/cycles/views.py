from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.access import Need, actor_in, battle_for, crew_for, cycle_for, turn_for
from campaigns.core.forms import LocalTimeField
from campaigns.core.pages import page, refusals_on
from campaigns.models import Cycle, Sequence, Turn
from campaigns.play.battles.selectors import battles_of
from campaigns.play.cycles import allowance, selectors, services, timetable, turns
from campaigns.play.cycles.foresight import foreseen_defaults
from campaigns.play.cycles.usual import usual_for
from campaigns.play.standings.strip import season_strip
from campaigns.sequences.selectors import record_of
from web.responses import has_seen, unchanged


class DeadlineForm(forms.Form):
    deadline = LocalTimeField(required=False, help_text="Leave it empty for no deadline.")


@require_safe
def latest(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    cycle = actor_in(request.user, campaign_id, Need.MEMBER).campaign.cycles.last()
    if cycle is None:
        raise Http404
    return redirect("cycle", campaign_id, cycle.number)


@require_safe
def cycle_page(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    actor, cycle = cycle_for(request.user, campaign_id, number, Need.MEMBER)
    if has_seen(request, stamp := selectors.stamp(cycle)):
        return unchanged()
    progress, is_open = selectors.progress(cycle), cycle.status == Cycle.Status.OPEN
    context = {
        "cycle": cycle,
        "season": season_strip(actor.campaign, list(actor.campaign.cycles.defer("opening"))),
        "progress": sorted(progress, key=lambda each: not actor.owns(each.turn.crew)),
        "done": sum(each.turn.stage == Turn.Stage.DONE for each in progress),
        "stamp": stamp,
        "battles": battles_of(actor.campaign).filter(cycle_number=number),
        "idle": selectors.yet_to_fight(cycle) if is_open else [],
        "events": actor.campaign.events.filter(cycle_number=number),
        "has_fighting": timetable.fighting_phase(cycle) is not None,
    }
    return page(request, actor, "campaigns/play/cycles/cycle.html", context)


def end(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    actor, cycle = cycle_for(request.user, campaign_id, number, Need.ARBITRATE)
    if request.method == "POST":
        services.end(actor, cycle)
    if cycle.status != Cycle.Status.OPEN:
        return redirect("cycle", campaign_id, number)
    context = {
        "cycle": cycle,
        "outstanding": battles_of(actor.campaign).filter(pk__in=turns.outstanding_battles(cycle)),
        "idle": selectors.yet_to_fight(cycle),
    }
    return page(request, actor, "campaigns/play/cycles/end.html", context)


def defaults(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    actor, cycle = cycle_for(request.user, campaign_id, number, Need.ARBITRATE)
    if request.method == "POST":
        services.apply_defaults(actor, cycle)
    if request.method == "POST" or cycle.status != Cycle.Status.ENDING:
        return redirect("cycle", campaign_id, number)
    late = [each for each in selectors.progress(cycle) if each.turn.stage != Turn.Stage.DONE]
    context = {
        "cycle": cycle,
        "late": [(each, foreseen_defaults(cycle, each.turn)) for each in late],
    }
    return page(request, actor, "campaigns/play/cycles/defaults.html", context)


def deadline(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    actor, cycle = cycle_for(request.user, campaign_id, number, Need.ARBITRATE)
    form = DeadlineForm(request.POST or None, initial={"deadline": cycle.deadline})
    with timezone.override(actor.campaign.time_zone), refusals_on(form):
        if form.is_valid():
            services.set_deadline(actor, cycle, form.cleaned_data["deadline"])
            return redirect("cycle", campaign_id, number)
    return page(
        request, actor, "campaigns/play/cycles/deadline.html", {"cycle": cycle, "form": form}
    )


@require_POST
def carry(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    actor, battle = battle_for(request.user, battle_id, Need.ARBITRATE)
    services.carry(actor, battle)
    messages.success(request, f"{battle} no longer holds up this cycle.")
    return redirect("latest_cycle", actor.campaign.pk)


@require_safe
def turn_page(request: HttpRequest, turn_id: int) -> HttpResponse:
    actor, turn = turn_for(request.user, turn_id, Need.MEMBER)
    cycle = turn.cycle
    if has_seen(request, stamp := selectors.stamp(cycle)):
        return unchanged()
    played = turn.sequences.filter(
        status=Sequence.Status.FINISHED, kind__in=turns.PLAYED_AT.values()
    )
    is_done = turn.stage == Turn.Stage.DONE
    context = {
        "turn": turn,
        "cycle": cycle,
        "crew": turn.crew,
        "controls": actor.controls(turn.crew),
        "usual": usual_for(turn) if actor.controls(turn.crew) else None,
        "stamp": stamp,
        "jobs": turn.jobs.all(),
        "stages": Turn.Stage.choices,
        "passed": Turn.Stage.values[: Turn.Stage.values.index(turn.stage)],
        "held_by": []
        if turn.begun
        else turns.outstanding_battles(cycle).filter(sides__crew=turn.crew),
        "statement": selectors.statement(cycle, turn),
        "records": [(sequence, record_of(sequence)) for sequence in played.order_by("kind")],
        "foreseen": [] if is_done else foreseen_defaults(cycle, turn),
    }
    return page(request, actor, "campaigns/play/cycles/turn.html", context)


@require_POST
def play(request: HttpRequest, turn_id: int) -> HttpResponse:
    actor, turn = turn_for(request.user, turn_id, Need.PLAY)
    return redirect(turns.play(actor, turn))


@require_POST
def spend(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    return redirect(allowance.spend(*crew_for(request.user, crew_id, Need.PLAY)))
