"""The editors for tables, and for the lists that a campaign may add to."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.club.house_rules import selectors, services
from campaigns.club.house_rules.drafts import TableDraft, bound
from campaigns.club.house_rules.views import SAVED
from campaigns.core.access import Need, actor_in
from campaigns.core.pages import page
from rules.engine.refusal import Refusal
from rules.site.editing import NAME, NEW, added_to, entry_form, table_form
from web.inputs import number, read_rows, read_version
from web.responses import status_of


def table(request: HttpRequest, campaign_id: UUID, table_key: str) -> HttpResponse:
    """Adding or removing a row only redraws the form, with the odds as they then stand."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    campaign, standard, posted = actor.campaign, actor.campaign.game.rulebook(), request.POST
    now = None if table_key == NEW else selectors.table_in(campaign, table_key)
    form, refusal = table_form(campaign.game, table_key), None
    draft = TableDraft.posted(form, now, posted) if posted else TableDraft.of(form, now)
    version = read_version(posted) if posted else campaign.house_rules.version
    try:
        if "add" in (posted or request.GET):
            draft.add_row()
        elif "remove" in posted:
            draft.remove_row(number(posted["remove"]))
        elif posted and "odds" not in posted:
            services.set_table(actor, version, table_key, draft.head, draft.rows)
            messages.success(request, SAVED)
            return redirect("rule_differences", campaign_id)
    except Refusal as error:
        refusal = error
    usual = standard.tables().get(table_key)
    # After a conflict, saving again works, unless the key may now be another of the group's tables.
    if refusal and (usual or not now):
        version = campaign.house_rules.version
    context = {
        "key": table_key,
        "table": now,
        "usual": usual and selectors.listing(usual, standard),
        "version": version,
        "refusal": refusal,
        "head": bound(form.head, draft.head, "head", refusal),
        "rows": draft.shown(refusal),
    }
    status = status_of(refusal) if refusal else 200
    return page(request, actor, "campaigns/club/house_rules/table.html", context, status)


@require_POST
def reset_table(request: HttpRequest, campaign_id: UUID, table_key: str) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    selectors.table_in(actor.campaign, table_key)
    services.reset_table(actor, read_version(request.POST), table_key)
    messages.success(request, SAVED)
    return redirect("rule_differences", campaign_id)


@require_safe
def shelves(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    game, book = actor.campaign.game, actor.campaign.rulebook
    context = {
        "shelves": [
            {"shelf": shelf, "added": added_to(shelf, game, book)}
            for shelf in game.rulebook().shelves()
        ],
        "with_spares": [(key, each) for key, each in book.tables().items() if each.spare],
    }
    return page(request, actor, "campaigns/club/house_rules/shelves.html", context)


def shelf(request: HttpRequest, campaign_id: UUID, shelf_key: str) -> HttpResponse:
    """Adds an entry, or with `?name=` changes or removes one."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    campaign, posted, name = actor.campaign, request.POST, request.GET.get("name", "")
    found = selectors.shelf_in(campaign, shelf_key)
    form, added = (
        entry_form(campaign.game, found),
        added_to(found, campaign.game, campaign.rulebook),
    )
    editable = found.entries(campaign.rulebook) if found.is_correctable else added
    if name and name not in editable:
        raise Http404
    typed, refusal = read_rows(posted), None
    head = typed.get("head", {"name": name})
    values = typed.get("values", form.values(editable[name]) if name else {})
    version = read_version(posted) if posted else campaign.house_rules.version
    if posted:
        try:
            if "remove" in posted:
                services.remove_entry(actor, version, shelf_key, name)
            else:
                services.set_entry(actor, version, shelf_key, head.get("name"), values, name)
        except Refusal as error:
            refusal, version = error, campaign.house_rules.version
        else:
            messages.success(request, SAVED)
            return redirect("rule_shelf", campaign_id, shelf_key)
    inputs = bound([NAME], head, "head", refusal) + bound(form.inputs, values, "values", refusal)
    context = {"shelf": found, "added": added, "name": name, "version": version}
    context |= {"inputs": inputs, "refusal": refusal, "editable": editable}
    status = status_of(refusal) if refusal else 200
    return page(request, actor, "campaigns/club/house_rules/shelf.html", context, status)
