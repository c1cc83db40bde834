"""Upload or paste, preview, import. Until the last of these, the file lives only in the page."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns.club.house_rules import services as house_rules
from campaigns.core.access import Actor, Need, actor_in, crew_for
from campaigns.core.pages import page, refusals_on
from campaigns.play.crews.forms import FoundingForm
from campaigns.play.cycles import timetable
from campaigns.transfer.imports import services
from campaigns.transfer.imports.controls import Controls
from campaigns.transfer.imports.forms import CatalogueForm, SourceForm
from rosters.files import catalogue_sheet, previews
from rosters.files.layouts import Layout
from rosters.files.opening import Opened, open_file
from rosters.files.own_format import ROSTER_FILE
from rosters.files.previews import Preview
from rosters.files.questions import Unanswered
from rosters.files.roster_columns import roster_layout
from rosters.files.roster_rows import crews_in
from rules.engine.refusal import Refusal
from rules.site.editing import shelf_called
from web.inputs import read_version
from web.responses import status_of


def roster(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.PLAY, in_workshop=True)
    timetable.check_running(actor.campaign)
    source = SourceForm(request.POST or None, request.FILES or None)
    return _upload_or_preview(request, actor, source, "roster", _preview_roster)


def _upload_or_preview(
    request: HttpRequest,
    actor: Actor,
    source: SourceForm,
    name: str,
    preview: Callable[[HttpRequest, Actor, Opened, dict[str, Any]], HttpResponse],
) -> HttpResponse:
    if source.is_valid():
        carried = "" if source.is_pasted else source.to_carry
        context = {"carried": carried, "source": source}
        with refusals_on(source):
            services.READINGS.spend(request)
            try:
                opened = open_file(source.raw, Controls(request.POST).answers())
            except Unanswered as unanswered:
                context["questions"] = [unanswered.question]
                return page(
                    request, actor, f"campaigns/transfer/imports/{name}_preview.html", context
                )
            return preview(request, actor, opened, context)
    return page(request, actor, f"campaigns/transfer/imports/{name}.html", {"form": source})


def _preview_roster(
    request: HttpRequest, actor: Actor, opened: Opened, context: dict[str, Any]
) -> HttpResponse:
    game, controls, status = actor.campaign.game, Controls(request.POST), 200
    lay_out = partial(roster_layout, opened.sheets, game)
    layout = controls.laid_out(lay_out) if opened.sheets else None
    choices, names = controls.choices(layout), list(crews_in(layout)) if layout else []
    context["offers_all"] = actor.arbitrates and len(names) > 1 and not actor.campaign.is_workshop
    try:
        if layout and context["offers_all"] and request.POST.get("all"):
            done = _preview_all(request, actor, opened, layout, context)
        else:
            seen = previews.preview(opened, layout, game, actor.campaign.rulebook, choices)
            done = _preview_one(request, actor, seen, layout, context)
        if done:
            return done
    except Refusal as refusal:
        if not (layout or "preview" in request.POST):
            raise
        if not isinstance(refusal, Unanswered):
            context["refusal"], status = refusal, status_of(refusal)
        kept = ("name", "faction", "player", "guest_name", "colour")
        context["kept"] = [(name, said) for name in kept if (said := controls.chosen(name))]
    if not request.POST.get("all"):
        context |= {"rows": previews.rows(opened, layout, game), "left_out": choices.left_out}
    context |= {"leaving_out": controls.leaving_out(layout), "questions": opened.questions.asked}
    if layout:
        context["table"] = controls.table(layout, is_roster=True)
        context["columns"] = controls.columns(layout)
    return page(request, actor, "campaigns/transfer/imports/roster_preview.html", context, status)


def _preview_one(
    request: HttpRequest,
    actor: Actor,
    seen: Preview,
    layout: Layout | None,
    context: dict[str, Any],
) -> HttpResponse | None:
    game, book, controls = actor.campaign.game, actor.campaign.rulebook, Controls(request.POST)
    form = FoundingForm(None, actor, None, for_guest="guest" in request.GET)
    guesses = {"name": seen.name, "guest_name": seen.player}
    typed = {key: said for key in form.fields if (said := controls.chosen(key))}
    form.initial = {**form.initial, **guesses, **typed, "faction": seen.faction}
    guesses |= {"listed": seen.faction} | ({} if "faction" in typed else {"faction": seen.faction})
    if "import" in request.POST:
        form = FoundingForm(request.POST, actor, None, for_guest=False)
        if form.is_valid():
            with refusals_on(form):
                digest = request.POST.get("digest", "")
                return redirect(services.import_roster(actor, form.founding(), seen, digest))
    crew = seen.arrival.crew
    context |= {
        "form": form,
        "guesses": guesses.items(),
        "seen": seen,
        "warnings": seen.warnings,
        "cards": game.cards(crew.everyone, crew, book),
        "matches": controls.matches(seen, layout, game, book),
        "switches": controls.switches(seen, game),
    }
    return None


def _preview_all(
    request: HttpRequest, actor: Actor, opened: Opened, layout: Layout, context: dict[str, Any]
) -> HttpResponse | None:
    campaign, context["all"] = actor.campaign, True
    each = previews.of_each_crew(opened, layout, campaign.game, campaign.rulebook)
    warnings = [f"{seen.name}: {warning}" for seen in each for warning in seen.warnings]
    context |= {"each": each, "warnings": warnings, "digest": services.digest_of(each)}
    if "import" not in request.POST:
        return None
    services.import_rosters(actor, each, request.POST.get("digest", ""))
    messages.success(request, f"{len(each)} are imported for guests. Finish founding each of them.")
    return redirect("desk", campaign.pk)


def catalogue(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    source = CatalogueForm(request.POST or None, request.FILES or None, actor.campaign.rulebook)
    return _upload_or_preview(request, actor, source, "catalogue", _preview_catalogue)


def _preview_catalogue(
    request: HttpRequest, actor: Actor, opened: Opened, context: dict[str, Any]
) -> HttpResponse:
    campaign, game, controls, status = (
        actor.campaign,
        actor.campaign.game,
        Controls(request.POST),
        200,
    )
    shelf = shelf_called(game, context["source"].cleaned_data["shelf"])
    layout = controls.laid_out(partial(catalogue_sheet.catalogue_layout, opened, game, shelf))
    try:
        stock = catalogue_sheet.read(layout, shelf, game, campaign.rulebook, opened.questions)
        context["differences"] = house_rules.preview_stock(campaign, stock)
        context |= {"warnings": [*opened.warnings, *stock.warnings], "digest": stock.digest}
        if "import" in request.POST:
            digest, version = request.POST.get("digest", ""), read_version(request.POST)
            services.import_catalogue(actor, version, stock, digest)
            messages.success(request, "Imported. Sequences already begun keep the old rules.")
            return redirect("rule_differences", campaign.pk)
    except Unanswered:
        pass
    except Refusal as refusal:
        context["refusal"], status = refusal, status_of(refusal)
    context |= {
        "questions": opened.questions.asked,
        "table": controls.table(layout, is_roster=False),
        "columns": controls.columns(layout),
    }
    return page(
        request, actor, "campaigns/transfer/imports/catalogue_preview.html", context, status
    )


@require_safe
def export(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.VIEW)
    name = f"{slugify(crew.name, allow_unicode=True) or 'roster'}.aftermath.json"
    return HttpResponse(
        ROSTER_FILE.dump_json(services.roster_file(actor, crew), indent=1),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
