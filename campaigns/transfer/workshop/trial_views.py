from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from campaigns.core.access import signed_in
from campaigns.sequences.builder import builder_for
from campaigns.sequences.posted import Posted
from campaigns.sequences.screens import Screen
from campaigns.transfer.workshop import trying
from rules.engine.refusal import Refusal
from rules.games import all_games
from web.responses import status_of

TEMPLATES = "campaigns/transfer/workshop"


def try_builder(request: HttpRequest) -> HttpResponse:
    trial, sent, refusal = trying.trial_in(request.session), Posted(request.POST), None
    if trial is None:
        return _go(request, reverse("build_crew", args=[next(iter(all_games()))]))
    if request.method == "POST":
        try:
            trial = trying.answer(request, trial, sent.reply())
        except Refusal as refused:
            refusal = refused
    playthrough = trial.playthrough()
    run = playthrough.run()
    if run.prompt is None or ("done" in request.POST and not refusal):
        return _go(request, reverse("keep_crew"))
    screen = Screen(run.prompt, None, sent, refusal)
    on = request.POST.get("on") or request.GET.get("on", "")
    context = {
        "game": trial.game,
        "words": trial.game.words,
        "sequence": trial,
        "wizard_url": request.path,
        "run": run,
        "screen": screen,
        "refusal": refusal,
        "builder": builder_for(run, screen, trial.game, playthrough.book, on),
        "picks": "on=",
        "drawn": {},
    }
    template = "_trial" if "HX-Request" in request.headers else "trial"
    status = status_of(refusal) if refusal else 200
    return render(request, f"{TEMPLATES}/{template}.html", context, status=status)


def keep(request: HttpRequest) -> HttpResponse:
    trial = trying.trial_in(request.session)
    if trial is None:
        return redirect("my_crews")
    if request.method == "POST":
        return redirect(trying.keep(signed_in(request.user), request.session, trial))
    context = {"trial": trial, "game": trial.game, "next": urlencode({"next": request.path})}
    return render(request, f"{TEMPLATES}/keep.html", context)


def _go(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)
