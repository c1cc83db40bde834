"""The rules in use, their numbers and prices, what differs from the book, and files."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from campaigns.club.house_rules import adopting, selectors, services
from campaigns.club.house_rules.forms import NumbersForm, PricesForm, UploadForm
from campaigns.core.access import Need, actor_in
from campaigns.core.pages import page, refusals_on
from rules.site import rule_files
from rules.site.editing import scripts
from rules.site.rule_differences import on_or_off
from web.inputs import read_version

SAVED = "Saved. Sequences already begun keep the old rules."
VERSIONS_A_PAGE = 10


@require_safe
def rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    book, game = actor.campaign.rulebook, actor.campaign.game
    numbers = [
        (book.notes[key], on_or_off(value), on_or_off(getattr(game.rulebook().numbers, key)))
        for key, value in book.numbers
    ]
    context = {
        "numbers": numbers,
        "tables": [(key, selectors.listing(table, book)) for key, table in book.tables().items()],
        "sequences": scripts(game).items(),
        "has_prices": bool(book.prices()),
        "is_behind": adopting.is_behind(actor.campaign),
    }
    return page(request, actor, "campaigns/club/house_rules/rules.html", context)


@require_safe
def rulebook(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    context = {"offer": adopting.offer_to(actor.campaign)}
    return page(request, actor, "campaigns/club/house_rules/rulebook.html", context)


@require_POST
def adopt(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    adopting.adopt(actor, read_version(request.POST), request.POST.get("shipped", ""))
    messages.success(request, "Adopted. Sequences already begun keep the old rules.")
    return redirect("rule_differences", campaign_id)


def numbers(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form = NumbersForm(request.POST or None, actor.campaign)
    if form.is_valid():
        with refusals_on(form):
            services.change_house_rules(actor, form.cleaned_data["version"], numbers=form.numbers())
            messages.success(request, SAVED)
            return redirect("rules", campaign_id)
    return page(request, actor, "campaigns/club/house_rules/numbers.html", {"form": form})


def prices(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE if request.POST else Need.VIEW)
    everything = selectors.prices(actor.campaign)
    shelves = list(dict.fromkeys(price.group for price in everything))
    shelf = request.GET.get("shelf", shelves[0] if shelves else "")
    listed = [price for price in everything if price.group == shelf]
    form = PricesForm(request.POST or None, actor.campaign, listed)
    if form.is_valid():
        with refusals_on(form):
            services.change_house_rules(actor, form.cleaned_data["version"], prices=form.prices())
            messages.success(request, "Saved. What is already bought keeps its value.")
            return redirect(request.get_full_path())
    context = {"form": form, "shelves": shelves, "shelf": shelf, "prices": listed}
    return page(request, actor, "campaigns/club/house_rules/prices.html", context)


@require_safe
def differences(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    history = Paginator(selectors.History(actor.campaign), VERSIONS_A_PAGE)
    context = {
        "differences": selectors.differences(actor.campaign),
        "listing": history.get_page(request.GET.get("page")),
    }
    return page(request, actor, "campaigns/club/house_rules/differences.html", context)


@require_safe
def export(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    name = f"{slugify(campaign.name) or 'campaign'}-house-rules-{campaign.house_rules.version}.json"
    return HttpResponse(
        rule_files.exported(campaign.game, campaign.rulebook).text(),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def import_(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """An upload is only previewed. The preview's own form then sends the file back to be used."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    if "previewed" in request.POST:
        file = rule_files.decoded(request.POST["previewed"])
        services.import_rules(actor, read_version(request.POST), file)
        messages.success(request, "Imported. Sequences already begun keep the old rules.")
        return redirect("rule_differences", campaign_id)
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            file = rule_files.decoded(form.cleaned_data["file"].read(rule_files.MOST_BYTES + 1))
            changes = services.preview_import(actor.campaign, file)
            context = {"differences": changes, "file": rule_files.encoded(file)}
            return page(request, actor, "campaigns/club/house_rules/preview.html", context)
    return page(request, actor, "campaigns/club/house_rules/import.html", {"form": form})
