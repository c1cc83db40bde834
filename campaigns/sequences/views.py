"""The wizard: one page that renders every prompt of every sequence of every game."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from campaigns.core import events
from campaigns.core.access import Actor, Need, sequence_for
from campaigns.core.pages import page
from campaigns.models import CycleEvent, LiveBattle, Sequence
from campaigns.sequences import paused, services, waivers
from campaigns.sequences.builder import builder_for
from campaigns.sequences.posted import Posted
from campaigns.sequences.records import WAIVERS, RollRecord, dice_log
from campaigns.sequences.repeats import is_repeat
from campaigns.sequences.screens import Screen
from campaigns.sequences.watching import watch
from rules.engine.changes import applied
from rules.engine.difference import revision
from rules.engine.facts import BattleFacts, Result
from rules.engine.prompts import Grid, Shop
from rules.engine.refusal import Conflict, Refusal
from rules.engine.script import Playthrough, Run
from rules.engine.transcript import Asked
from rules.site.summary import summarise
from web.inputs import number
from web.responses import has_seen, status_of, unchanged


def wizard(request: HttpRequest, sequence_id: UUID) -> HttpResponse:
    is_answer = request.method == "POST"
    actor, sequence = sequence_for(request.user, sequence_id, Need.PLAY, to_write=is_answer)
    if not is_answer:
        if has_seen(request, _stamp(sequence)):
            return unchanged()
        return show(request, actor, sequence, at=request.GET.get("at", ""))
    sent = Posted(request.POST)
    try:
        replayed = services.answer(actor, sequence, sent.reply())
        if sent.skips_shops:
            replayed = services.skip_shops(actor, sequence)
    except Refusal as refusal:
        if (
            isinstance(refusal, Conflict)
            and "HX-Request" in request.headers
            and is_repeat(sequence, sent)
        ):
            return show(request, actor, sequence)
        at = "" if isinstance(refusal, Conflict) else sent.key
        return show(request, actor, sequence, at=at, refusal=refusal)
    if "HX-Request" not in request.headers:
        return redirect(_after(sequence, sent))
    return show(request, actor, sequence, replayed=replayed)


def _after(sequence: Sequence, sent: Posted) -> str:
    """With no script on the page, a builder still stays on its fighter."""
    on = sent.data.get("on", "")
    return sequence.get_absolute_url() + (f"?{urlencode({'on': on})}" if on else "")


def leave(request: HttpRequest, sequence: Sequence) -> HttpResponse:
    home = _home_of(sequence)
    return HttpResponseClientRedirect(home) if "HX-Request" in request.headers else redirect(home)


def _home_of(sequence: Sequence) -> str:
    if sequence.kind == Sequence.Kind.PREPARING:
        for live in LiveBattle.objects.open().filter(battle=sequence.battle_id):
            return live.get_absolute_url()
    if sequence.battle_id:
        return reverse("battle", args=[sequence.battle_id])
    if sequence.turn_id:
        return reverse("turn", args=[sequence.turn_id])
    return reverse("crew", args=[sequence.crew_id])


def _stamp(sequence: Sequence) -> str:
    """Changes with whatever someone else can do to a sequence, or to what its rules read."""
    parts: list[object] = [sequence.version, sequence.status, sequence.crew.version]
    if battle := sequence.battle:
        parts += [battle.revision, battle.status]
    if sequence.kind == Sequence.Kind.PREPARING:
        # Getting ready reads the other crews, and the wins that count.
        parts.append(sequence.campaign.version)
    return "-".join(map(str, parts))


def show(
    request: HttpRequest,
    actor: Actor,
    sequence: Sequence,
    *,
    at: str = "",
    refusal: Refusal | None = None,
    replayed: paused.Replay | None = None,
) -> HttpResponse:
    """Show the open prompt, the earlier one called `at`, or the review if none is open."""
    is_partial = "HX-Request" in request.headers
    if not sequence.takes_answers:
        if refusal:
            messages.error(request, refusal.message)
        return leave(request, sequence)

    replayed = replayed or paused.replay(sequence)
    playthrough, whole = replayed.playthrough, replayed.run
    run = playthrough.run(stop_at=at) if at in whole.asked else whole
    game, steps = actor.campaign.game, playthrough.script.steps
    rolls = dice_log(sequence).standing
    previous = next((a for a in reversed(run.asked.values()) if a.key in playthrough.answers), None)
    context: dict[str, Any] = {
        "sequence": sequence,
        "crew": sequence.crew,
        "wizard_url": sequence.get_absolute_url(),
        "home": _home_of(sequence),
        "run": run,
        "refusal": refusal or run.problem,
        "steps": steps,
        "step_number": steps.index(run.step) + 1 if run.step in steps else len(steps),
        "result": _result(playthrough),
        "asked": list(whole.asked.values()),
        "drawn": replayed.drawn,
        "previous": previous,
        "is_revisit": run is not whole,
        "is_locked": whole.is_locked(at),
        "just_rolled": [roll for roll in rolls if roll.key == at]
        or _batch_of(previous, run, rolls),
        "events": _events(sequence),
        "watch": watch(sequence.battle, apart_from=sequence.crew) if sequence.battle else None,
    }
    refused = context["refusal"].rule if context["refusal"] else None
    wanted = refused.code if refused else request.GET.get("rule", "")
    rule = context["rule"] = waivers.find(sequence, whole.crew, wanted) if wanted else None
    rules = {each.code: each for each in (rule, *run.blocks, rule) if each}
    context["blocks"] = [each for code, each in rules.items() if code not in sequence.allowed]
    shown = {"at": at if run is not whole else "", "rule": rule.code if rule else ""}
    if isinstance(waived := number(request.GET.get("waived", "")), int):
        context["just_waived"] = WAIVERS.validate_python(sequence.allowances[waived:])
    if run.prompt:
        stored = playthrough.answers.get(run.prompt.key)
        context["screen"] = Screen(run.prompt, stored, Posted(request.POST), context["refusal"])
    if sequence.kind == Sequence.Kind.ACTIONS and isinstance(run.prompt, Grid) and not previous:
        context["finishing_url"] = reverse("answer_and_finish", args=[sequence.pk])
    if isinstance(run.prompt, Shop):
        on = request.POST.get("on") or request.GET.get("on", "")
        builder = builder_for(run, context["screen"], game, playthrough.book, on)
        if builder and not context["is_locked"]:
            shown["on"] = builder.on
            context["builder"] = builder
            context["picks"] = urlencode({"at": shown["at"], "on": ""}).removeprefix("at=&")
        else:
            context["cards"] = game.cards(run.crew.roster, run.crew, playthrough.book)
        context["panels"] = game.panels(run.crew, playthrough.book)
    elif sequence.start_id and not run.prompt:
        posted = sequence.changes
        corrections = revision(playthrough.crew, posted, run.changes)
        was = applied(playthrough.crew, posted)
        context["sections"] = summarise(was, corrections, game, playthrough.book)
    else:
        context["sections"] = summarise(playthrough.crew, run.changes, game, playthrough.book)
    seen = {"seen": _stamp(sequence), "waived": len(sequence.allowances)}
    context["poll_query"] = urlencode({key: text for key, text in shown.items() if text} | seen)
    template = f"campaigns/sequences/{'_wizard' if is_partial else 'wizard'}.html"
    response = page(request, actor, template, context, status_of(refusal) if refusal else 200)
    paused.keep(sequence, replayed)
    return response


def _events(sequence: Sequence) -> Iterable[CycleEvent]:
    campaign = sequence.campaign
    if sequence.turn:
        found = events.during(campaign, sequence.turn.cycle.number)
        return [each for each in found if each.cycle_number and not each.is_battle]
    return events.around(campaign, sequence.battle) if sequence.battle else ()


def _batch_of(last: Asked | None, run: Run, rolls: list[RollRecord]) -> list[RollRecord]:
    """The batch of rolls that the last answer belonged to, so that each result shows at once."""
    keys = {a.key for a in run.asked.values() if last and a.is_roll and a.batch == last.batch}
    return [roll for roll in rolls if roll.key in keys]


def _result(playthrough: Playthrough) -> str:
    """The result that finishing this sequence confirms, if there is one."""
    facts = playthrough.facts
    if isinstance(facts, BattleFacts) and facts.own.result is not Result.UNDECIDED:
        return facts.own.result
    return ""
