"""Files, a preview, and then the campaign. Until the last, it all lives only in the page."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from accounts.models import User
from campaigns.core.access import Need, actor_in, signed_in
from campaigns.core.pages import page, refusals_on
from campaigns.play.battles.results import scored
from campaigns.transfer.imports.controls import Controls
from campaigns.transfer.imports.services import READINGS
from campaigns.transfer.moving_in import arrivals, services
from campaigns.transfer.moving_in.forms import IncomingForm, RestForm, ResultsForm, StartForm
from rosters.files import club_books
from rosters.files.club_books import ClubBook
from rules.engine.game import AnyGame
from rules.engine.refusal import Refusal
from rules.games import all_games


def move_in(request: HttpRequest) -> HttpResponse:
    user = signed_in(request.user)
    start = StartForm(request.POST or None, request.FILES or None)
    if start.is_valid():
        game, answers = all_games()[start.cleaned_data["game"]], Controls(request.POST).answers()
        with refusals_on(start):
            READINGS.spend(request)
            left_out = request.POST.getlist("left_out")
            club = club_books.read(start.sources, game, game.rulebook(), answers, left_out)
            return _preview(request, user, start, game, club)
    status = 400 if start.errors else 200
    return render(
        request, "campaigns/transfer/moving_in/start.html", {"form": start}, status=status
    )


def _preview(
    request: HttpRequest, user: User, start: StartForm, game: AnyGame, club: ClubBook
) -> HttpResponse:
    context: dict[str, Any] = {
        "start": start,
        "game": game,
        "words": game.words,
        "club": club,
        "questions": club.questions,
        "left_out": request.POST.getlist("left_out"),
        "warnings": [*club.warnings, *arrivals.rosterless(club)],
        "scored": scored(game),
    }
    if not club.problems and all(question.answer for question in club.questions):
        incoming = arrivals.incoming(club, game, game.rulebook())
        crews = [IncomingForm(request.POST, each, game) for each in incoming]
        rest = RestForm(request.POST, game, "\n".join(club.results), arrivals.unclaimed(club))
        moved = _try(request, user, start, game, crews, rest)
        if moved and "start" in request.POST:
            news = "Your campaign has moved in. Share the link, and each player picks their own."
            messages.success(request, news)
            return redirect("people", moved.actor.campaign.pk)
        context |= {"rest": rest, "moved": moved, **_by_crew(crews, moved)}
    return render(request, "campaigns/transfer/moving_in/preview.html", context)


def _try(
    request: HttpRequest,
    user: User,
    start: StartForm,
    game: AnyGame,
    crews: list[IncomingForm],
    rest: RestForm,
) -> services.Moved | None:
    """A refusal goes to the form that can mend it."""
    if any(form.errors for form in (rest, *crews)):
        return None
    first_cycle = (start.cleaned_data["first_cycle"] or 1) if game.season else 1
    incoming = [form.as_said() for form in crews]
    move = services.Move(game, start.settings(), first_cycle, incoming, **rest.cleaned_data)
    try:
        return services.move_in(user, move, is_preview="start" not in request.POST)
    except Refusal as refusal:
        about = {f"crews.{form.prefix}": form for form in crews}.get(refusal.field)
        with refusals_on(about or (rest if refusal.field in rest.fields else start)):
            raise
    return None


def _by_crew(crews: list[IncomingForm], moved: services.Moved | None) -> dict[str, Any]:
    """Warnings that hold for every crew are given once."""
    sheets, warnings = (moved.sheets, moved.warnings) if moved else ({}, {})
    shared = [
        w for w in next(iter(warnings.values()), []) if all(w in e for e in warnings.values())
    ]
    return {
        "shared": shared,
        "crews": [
            (form, sheets.get(key), [each for each in warnings.get(key, ()) if each not in shared])
            for form in crews
            for key in [form.incoming.roster.key]
        ],
    }


def past_results(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form = ResultsForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            count = services.enter_results(actor, form.cleaned_data["results"], form.request_id())
            messages.success(request, f"{count} result{pluralize(count, ' counts,s count')} now.")
            return redirect("standings", campaign_id)
    context = {"form": form, "scored": scored(actor.campaign.game)}
    return page(request, actor, "campaigns/transfer/moving_in/results.html", context)
