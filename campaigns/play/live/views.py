import json
from contextlib import suppress
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect
from rest_framework.serializers import ListSerializer

from campaigns.core.access import Actor, Need, actor_in, live_for
from campaigns.core.events import during
from campaigns.core.pages import page, refusals_on
from campaigns.models import LiveBattle
from campaigns.play.battles import services as battles
from campaigns.play.battles import timing
from campaigns.play.challenges.scenarios import scenario_of
from campaigns.play.cycles import timetable
from campaigns.play.live import finishing, recording, selectors, starting
from campaigns.play.live.board import hands_in
from campaigns.play.live.briefings import briefings_for
from campaigns.play.live.forms import FinishForm, PicksForm, StartForm
from campaigns.play.live.serializers import MOST_IDS, LiveEventBody
from campaigns.sequences.posted import Posted
from rules.engine.refusal import Conflict, Refusal
from rules.site.live_events import EventKind
from web.responses import has_seen, unchanged

Status = LiveBattle.Status


def start(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Whoever shows its QR code is taken to the battle that the other player starts from it."""
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    selectors.rules_of(actor.campaign)
    timing.check_takes_reports(actor.campaign)
    theirs = list(actor.campaign.live_battles.open().filter(sides__crew__owner=actor.user))
    stamp = theirs[-1].pk if theirs else "none"
    if "seen" in request.GET:
        has_begun = theirs and not has_seen(request, stamp)
        return (
            HttpResponseClientRedirect(theirs[-1].get_absolute_url()) if has_begun else unchanged()
        )
    form = StartForm(request.POST or None, actor, request.POST or request.GET)
    if form.is_valid():
        with refusals_on(form):
            return redirect(starting.start(actor, form.meeting()))
    own = next((crew for crew in form.crews.values() if actor.owns(crew)), None)
    link = own and request.build_absolute_uri(f"{request.path}?opponent={own.pk}")
    context = {"form": form, "link": link, "theirs": theirs, "stamp": stamp}
    return page(request, actor, "campaigns/play/live/start.html", context)


@require_safe
def live_page(request: HttpRequest, live_id: UUID) -> HttpResponse:
    actor, live = live_for(request.user, live_id, Need.VIEW)
    if live.status == Status.PICKING:
        if has_seen(request, actor.campaign.version):
            return unchanged()
        return _picking(request, actor, live)
    if "seen" in request.GET:
        return HttpResponseClientRedirect(live.get_absolute_url())
    if "over" in request.GET and live.status == Status.FINISHED and live.battle:
        return redirect(live.battle)
    log, rules = selectors.log_of(live), selectors.rules_of(actor.campaign)
    context: dict[str, Any] = {"live": live, "rules": rules}
    if not live.is_open:
        context["lines"] = log.lines(rules)
        return page(request, actor, "campaigns/play/live/over.html", context)
    hands = hands_in(actor, live, log)
    context |= {
        "hands": hands,
        "dice": {piece.injury for hand in hands for piece in hand.pieces} - {None},
        "scenario": [line for line in scenario_of(live) if line.faces],
        "plays": any(actor.controls(hand.crew) for hand in hands),
        "standing": asdict(selectors.standing_of(live, log)),
    }
    return page(request, actor, "campaigns/play/live/playing.html", context)


def _picking(
    request: HttpRequest, actor: Actor, live: LiveBattle, form: PicksForm | None = None
) -> HttpResponse:
    briefings, scenario = briefings_for(live), scenario_of(live)
    plays = any(actor.controls(each.side.crew) for each in briefings)
    cycle = timetable.current_cycle(actor.campaign)
    wanted = request.POST.get("crew") or request.GET.get("for")
    pickable = [b for b in briefings if b.is_shown_to(actor) or (plays and not b.is_ready)]
    own = (each for each in pickable if actor.owns(each.side.crew) and not each.is_ready)
    turn = next((b for b in pickable if str(b.side.crew_id) == wanted), None) or next(own, None)
    context = {
        "live": live,
        "rules": selectors.rules_of(actor.campaign),
        "stamp": actor.campaign.version,
        "briefings": briefings,
        "pickable": pickable,
        "turn": turn,
        "controls_turn": turn and actor.controls(turn.side.crew),
        "scenario": scenario,
        "is_rolled": all(line.faces for line in scenario),
        "may_roll": plays,
        "events": during(actor.campaign, cycle.number if cycle else None),
    }
    if turn:
        context["form"] = form or PicksForm(None, turn, turn.picks)
    return page(request, actor, "campaigns/play/live/picking.html", context)


@require_POST
def roll(request: HttpRequest, live_id: UUID) -> HttpResponse:
    actor, live = live_for(request.user, live_id, Need.PLAY)
    starting.roll(actor, live, Posted(request.POST).faces, by_app="roll_all" in request.POST)
    return redirect(live)


def pick(request: HttpRequest, live_id: UUID) -> HttpResponse:
    actor, live = live_for(request.user, live_id, Need.PLAY)
    if request.method != "POST" or live.status != Status.PICKING:
        return redirect(live)
    for briefing in briefings_for(live):
        if str(briefing.side.crew_id) == request.POST.get("crew"):
            form = PicksForm(request.POST, briefing, None)
            with refusals_on(form):
                starting.pick(actor, live, briefing.side.crew, form.picks())
                return redirect(live)
            return _picking(request, actor, live, form)
    raise Refusal("Say which of those who play this is for.")


@require_safe
@never_cache
def standing(request: HttpRequest, live_id: UUID) -> HttpResponse:
    _, live = live_for(request.user, live_id, Need.VIEW)
    if has_seen(request, live.version):
        return unchanged()
    return JsonResponse({"standing": asdict(selectors.standing_of(live, selectors.log_of(live)))})


@require_POST
def record(request: HttpRequest, live_id: UUID) -> HttpResponse:
    """A phone's queue. One event that is refused holds up none of the others."""
    actor, live = live_for(request.user, live_id, Need.PLAY)
    try:
        sent = json.loads(request.POST.get("events", ""))
    except ValueError:
        raise Refusal("Send the events as JSON.") from None
    events: Any = ListSerializer(data=sent, child=LiveEventBody(), max_length=MOST_IDS)
    if not events.is_valid():
        raise Refusal("Those are not a battle's events.")
    log, refused = recording.record(actor, live, events.validated_data)
    causes = {key: refusal.message for key, refusal in refused.items()}
    return JsonResponse({"standing": asdict(selectors.standing_of(live, log)), "refused": causes})


def finish(request: HttpRequest, live_id: UUID) -> HttpResponse:
    actor, live = live_for(request.user, live_id, Need.PLAY)
    if request.method != "POST" and live.status != Status.PLAYING:
        return redirect(live)
    form = FinishForm(request.POST or None, actor, live)
    if form.is_valid():
        with refusals_on(form):
            battle = finishing.finish(actor, live, form.outcome())
            # A side that is not free to start yet is told why on the battle's page.
            with suppress(Conflict):
                for crew in filter(actor.owns, live.crews):
                    return redirect(battles.confirm(actor, battle, crew))
            return redirect(battle)
    lines = selectors.log_of(live).lines(selectors.rules_of(actor.campaign))
    blows = [line for line in lines if line.kind is EventKind.TAKEDOWN and not line.is_undone]
    context = {"live": live, "form": form, "lines": blows}
    context["doubted"] = [line for line in lines if line.is_doubted]
    return page(request, actor, "campaigns/play/live/finish.html", context)


@require_POST
def call_off(request: HttpRequest, live_id: UUID) -> HttpResponse:
    actor, live = live_for(request.user, live_id, Need.PLAY)
    starting.call_off(actor, live)
    return redirect(live.battle or actor.campaign)
