from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.access import Actor, Need, actor_in
from campaigns.core.pages import cleaned, page, refusals_on
from campaigns.play.map import details, services
from campaigns.play.map.drawing import Drawing, drawn_in_full
from campaigns.play.map.forms import RegionForm, SeedForm
from campaigns.play.map.selectors import Atlas, Plot, atlas_of
from web.names import alphabetical


@require_safe
def map_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    services.check_has_ground(actor.campaign)
    if not actor.campaign.has_map:
        return page(request, actor, "campaigns/play/map/none.html", {})
    atlas = atlas_of(actor.campaign)
    drawing = drawn_in_full(atlas)
    numbers = {key: each.number for key, each in drawing.colours.items()}
    replay = {
        "colours": [each.crew.colour for each in drawing.colours.values()],
        "moments": [
            {
                "text": f"{actor.campaign.local(moment.changes[0].move.at):%d %b}: {moment}",
                "to": {c.plot.region.key: c.to and numbers[c.to.pk] for c in moment.changes},
            }
            for moment in atlas.moments
        ],
    }
    plots = sorted(atlas.plots, key=lambda plot: alphabetical(plot.region.name))
    context = {
        "atlas": atlas,
        "drawing": drawing,
        "replay": replay,
        "rows": [(plot, _neighbours(atlas, plot)) for plot in plots],
        "staked": [plot for plot in plots if plot.is_staked],
    }
    return page(request, actor, "campaigns/play/map/map.html", context)


@require_safe
def region_page(request: HttpRequest, campaign_id: UUID, region: str) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    atlas, plot = _plot(actor, region)
    context = {
        "plot": plot,
        "banner": plot.holder and atlas.banner_of(plot.holder),
        "rule": details.rule_of(plot),
        "claim": details.claim_on(plot),
        "offer": details.offer_for(actor, plot),
        "neighbours": _neighbours(atlas, plot),
        "changes": [change for change in reversed(atlas.changes) if change.plot is plot],
    }
    return page(request, actor, "campaigns/play/map/region.html", context)


@require_POST
def draw(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.draw(actor, cleaned(SeedForm(request.POST))["seed"])
    return redirect("map", campaign_id)


@require_POST
def set_adjoining(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.set_adjoining(actor, "stakes_adjoin" in request.POST)
    messages.success(request, "Saved.")
    return redirect("edit_map", campaign_id)


@require_safe
def editor(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    if not actor.campaign.has_map:
        return redirect("map", campaign_id)
    return _editor(request, actor, atlas_of(actor.campaign))


def edit_region(request: HttpRequest, campaign_id: UUID, region: str) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    atlas, plot = _plot(actor, region)
    form = RegionForm(request.POST or None, atlas, plot.region)
    if form.is_valid():
        with refusals_on(form):
            services.edit(actor, region, form.edit())
            messages.success(request, f"{form.cleaned_data['name']} is saved.")
            return redirect("edit_region", campaign_id, region)
    return _editor(request, actor, atlas, region, form=form, region=plot.region)


def _editor(
    request: HttpRequest, actor: Actor, atlas: Atlas, key: str = "", **context: Any
) -> HttpResponse:
    context["drawing"] = Drawing(atlas, reverse("edit_map", args=[actor.campaign.pk]), picked=key)
    context["regions"] = sorted((p.region for p in atlas.plots), key=lambda r: alphabetical(r.name))
    return page(request, actor, "campaigns/play/map/editor.html", context)


def _plot(actor: Actor, key: str) -> tuple[Atlas, Plot]:
    atlas = atlas_of(actor.campaign)
    if key not in atlas.by_key:
        raise Http404
    atlas.by_key[key].region.campaign = actor.campaign
    return atlas, atlas.by_key[key]


def _neighbours(atlas: Atlas, plot: Plot) -> list[Plot]:
    found = (atlas.by_key[key] for key in plot.region.neighbours)
    return sorted(found, key=lambda each: alphabetical(each.region.name))
