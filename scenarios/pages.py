"""A table's page, whoever hosts it: what a tap does, and what is shown after it."""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from rules.engine.companion import winners
from rules.engine.refusal import Refusal
from scenarios import guests, limits, services, stale
from scenarios.controls import Refused, arranged
from scenarios.models import Table
from scenarios.screens import SCREENS
from scenarios.selectors import log_of
from web.inputs import number, read_rows, read_version
from web.links import shared_link
from web.responses import has_seen, status_of, unchanged

LATEST_STEPS = 8
Render = Callable[[str, Mapping[str, Any], int], HttpResponse]


def table_page(request: HttpRequest, table: Table, render: Render, *, plays: bool) -> HttpResponse:
    """The caller has checked who may see the table and post to it. `plays` shows the moves."""
    if has_seen(request, table.version):
        return unchanged()
    at, is_htmx, refused = request.GET.get("at", ""), "HX-Request" in request.headers, None
    here = table.get_absolute_url() + (f"?{urlencode({'at': at})}" if at else "")
    if request.method == "POST":
        refused = _tap(request, table)
        if not refused and not is_htmx:
            return redirect(here)
    scene, plays = table.scene(), plays and not table.is_closed
    log = list(log_of(table)[: limits.MOST_STEPS if at == "log" else LATEST_STEPS])
    wanted = log[0].waiting_for if log else None
    controls = arranged(scene.moves.values() if plays else (), refused)
    screen = SCREENS[table.kind]
    context = {
        "table": table,
        "game": table.game,
        "here": here,
        "link": shared_link(request, table.get_absolute_url()),
        "at": at,
        "plays": plays,
        "controls": controls,
        "refusal": refused.refusal if refused else None,
        "unplaced": refused.unplaced(controls) if refused else [],
        "log": log,
        "latest": max(log, key=lambda step: step.version, default=None),
        "wanted": wanted,
        "dice": [range(1, wanted.highest + 1)] * wanted.count if wanted else [],
        "scores": scene.scores,
        "winners": winners(scene.scores),
        "screen": screen(scene, controls, at),
    }
    template = "scenarios/_table.html" if is_htmx else "scenarios/table.html"
    return render(template, context, refused.status if refused else 200)


def _tap(request: HttpRequest, table: Table) -> Refused | None:
    data, version = request.POST, read_version(request.POST)
    player = guests.player_of(request)
    key = data.get("move") or data.get("move_and_roll", "")
    values = read_rows(data).get(key, {})
    try:
        limits.MOVES.spend(request)
        if "undo" in data:
            services.undo(table, player, version)
        elif "roll" in data:
            services.roll(table, player, version, _faces(data) if data["roll"] == "typed" else None)
        else:
            services.move(table, player, version, key, values, app_rolls="move_and_roll" in data)
    except stale.Repeated:
        pass
    except Refusal as refusal:
        # The form comes back with the new version, so it must show the other phone's edits too.
        merged = stale.merged(table, table.scene().moves.get(key), version, values)
        return Refused(refusal, status_of(refusal), key, merged.values, merged.clashes)
    except PermissionDenied as denied:
        return Refused(Refusal(str(denied)), HTTPStatus.FORBIDDEN, key, values)
    return None


def _faces(data: QueryDict) -> list[int]:
    tapped = (number(str(data[name])) for name in data if name.startswith("face."))
    return [face for face in tapped if isinstance(face, int)]
