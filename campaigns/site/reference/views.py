from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.core.access import Need, actor_in
from campaigns.core.pages import game_called, page
from campaigns.site.reference import selectors
from rules.engine.game import AnyGame
from rules.engine.rulebook import Rulebook

TEMPLATE = "campaigns/site/reference/reference.html"
LONGEST_SEARCH = 80


@require_safe
def of_a_game(request: HttpRequest, key: str) -> HttpResponse:
    game = game_called(key)
    context = {"game": game, "words": game.words, "base": "base.html"}
    return render(request, TEMPLATE, context | _looked_up(request, game, game.rulebook()))


@require_safe
def of_a_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    context = _looked_up(request, actor.campaign.game, actor.campaign.rulebook)
    return page(request, actor, TEMPLATE, context | {"base": "campaigns/base.html"})


def _looked_up(request: HttpRequest, game: AnyGame, book: Rulebook) -> dict[str, Any]:
    text, name = request.GET.get("q", "").strip()[:LONGEST_SEARCH], request.GET.get("part", "")
    found = selectors.search(game, book, text) if text else selectors.part(game, book, name)
    lists = [each.name for each in game.catalogues(book)]
    parts = selectors.parts_of(book)
    return {
        "book": book,
        "text": text,
        "part": name if name in (*lists, *parts) and not text else "",
        "lists": lists,
        "parts": parts,
        "found": found,
        "traits": book.armoury.reminders(found.weapons, ()),
    }
