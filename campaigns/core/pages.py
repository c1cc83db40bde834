"""What every campaign page shares: its frame, its time zone, and how a refusal reaches a form."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from campaigns.core.access import Actor
from rules.engine.game import AnyGame
from rules.engine.refusal import Conflict, Refusal
from rules.games import all_games


def page(
    request: HttpRequest, actor: Actor, template: str, context: Mapping[str, Any], status: int = 200
) -> HttpResponse:
    """Render a campaign's page. One whose `form` has errors answers 400."""
    if "form" in context and context["form"].errors:
        status = 400
    with timezone.override(actor.campaign.time_zone):
        return render(request, template, {**frame_of(actor), **context}, status=status)


def frame_of(actor: Actor) -> dict[str, Any]:
    game = actor.campaign.game
    return {"actor": actor, "campaign": actor.campaign, "game": game, "words": game.words}


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Put a refusal beside the field that it names, or else at the top of the form."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
        for conflict in refusal.conflicts if isinstance(refusal, Conflict) else ():
            form.add_error(None, conflict)


def cleaned(form: BaseForm) -> dict[str, Any]:
    """The data of a form that a button sends, where there is no field to show an error by."""
    if not form.is_valid():
        raise Refusal(f"That request is incomplete: check {', '.join(form.errors)}.")
    return form.cleaned_data


def game_called(key: str) -> AnyGame:
    """As it is shipped."""
    if key not in all_games():
        raise Http404("There is no such game.")
    return all_games()[key]
