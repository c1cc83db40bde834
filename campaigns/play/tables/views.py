from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.core.access import Need, actor_in, table_for
from campaigns.core.pages import cleaned, page, refusals_on
from campaigns.play.battles import services as battles
from campaigns.play.rounds.fixtures import asked_by
from campaigns.play.tables import services
from campaigns.play.tables.forms import FilingForm, StartForm
from rules.engine.refusal import Conflict, Refusal
from scenarios.pages import table_page
from scenarios.selectors import known_to
from web.inputs import read_version


def start(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    if not actor.campaign.game.companion:
        raise Refusal(f"{actor.campaign.game.name} has no table-side companion.")
    form = StartForm(request.POST or None, actor, known_to(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(services.start(actor, form.crews(), form.cleaned_data.get("kit")))
    return page(request, actor, "campaigns/play/tables/start.html", {"form": form})


def table(request: HttpRequest, table_id: UUID) -> HttpResponse:
    need = Need.PLAY if request.method == "POST" else Need.VIEW
    try:
        actor, hosted = table_for(request.user, table_id, need)
    except Http404:
        return render(request, "campaigns/play/tables/gone.html", status=404)

    def show(template: str, context: Mapping[str, Any], status: int) -> HttpResponse:
        filing = FilingForm(None, hosted) if hosted.table.is_over else None
        more = {"hosted": hosted, "filing": filing}
        return page(request, actor, template, {**context, **more}, status)

    return table_page(
        request, hosted.table, show, plays=any(map(actor.controls, hosted.crews.all()))
    )


@require_POST
def file_report(request: HttpRequest, table_id: UUID) -> HttpResponse:
    actor, hosted = table_for(request.user, table_id, Need.PLAY)
    match = asked_by(cleaned(FilingForm(request.POST, hosted)).get("fixture", ""))
    battle = services.file_report(actor, hosted, read_version(request.POST), match)
    for crew in filter(actor.owns, hosted.crews.all()):
        # A side that is not free to start yet is told why on the battle's page.
        with suppress(Conflict):
            return redirect(battles.confirm(actor, battle, crew))
    return redirect(battle)


@require_POST
def abandon(request: HttpRequest, table_id: UUID) -> HttpResponse:
    actor, hosted = table_for(request.user, table_id, Need.PLAY)
    services.abandon(actor, hosted)
    messages.success(request, "The table is cleared away, and nothing was reported.")
    return redirect(actor.campaign)
