"""Tables outside any campaign. The link is all the permission, but to change a user's library."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.engine.refusal import Refusal
from rules.games import all_companions
from scenarios import guests, limits, selectors, services
from scenarios.models import KEPT_FOR, Table
from scenarios.pages import table_page

MOST_LISTED = 10


class StartForm(forms.Form):
    kind = forms.ChoiceField(choices=[(key, key) for key in all_companions()])
    kit = forms.UUIDField(required=False)


@require_safe
def tables(request: HttpRequest) -> HttpResponse:
    known = selectors.known_to(request)
    shelves = [
        (game, companion, known.filter(kind=kind)[:MOST_LISTED])
        for kind, (game, companion) in all_companions().items()
    ]
    return render(request, "scenarios/tables.html", {"shelves": shelves, "kept_for": KEPT_FOR})


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    form = StartForm(request.POST)
    if not form.is_valid():
        raise Refusal("There is no such companion.")
    kit = selectors.kit_of(form.cleaned_data["kit"])
    limits.STARTS.spend(request)
    player = guests.player_of(request)
    return redirect(services.start(form.cleaned_data["kind"], player.user, kit, guest=player.guest))


def table(request: HttpRequest, table_id: UUID) -> HttpResponse:
    found = Table.objects.by_link().filter(pk=table_id).first()
    if found is None:
        return render(request, "scenarios/gone.html", {"kept_for": KEPT_FOR}, status=404)
    if "HX-Request" not in request.headers:
        selectors.remember(request, found)

    def show(template: str, context: Mapping[str, Any], status: int) -> HttpResponse:
        return render(request, template, context, status=status)

    return table_page(
        request, found, show, plays=found.is_open_to(services.Player.of(request.user).user)
    )
