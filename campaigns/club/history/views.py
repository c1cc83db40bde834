from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.club.history import past
from campaigns.club.history.events import History
from campaigns.club.history.forms import FilterForm
from campaigns.core.access import Need, actor_in, crew_for
from campaigns.core.pages import page, refusals_on

EVENTS_A_PAGE = 40


@require_safe
def history(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    form, events = FilterForm(request.GET, actor), None
    if form.is_valid():
        with refusals_on(form):
            pages = Paginator(History(actor.campaign, form.filters()), EVENTS_A_PAGE)
            events = pages.get_page(request.GET.get("page"))
    return page(
        request, actor, "campaigns/club/history/history.html", {"form": form, "events": events}
    )


@require_safe
def past_roster(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    """With no `at`, the crew's latest battle, or else the latest cycle."""
    actor, crew = crew_for(request.user, crew_id, Need.VIEW)
    moments, key = past.moments(crew), request.GET.get("at")
    own = sorted((m for m in moments if m.is_own), key=lambda moment: moment.is_cycle)
    moment = next((m for m in moments if m.key == key) if key else iter(own or moments), None)
    if key and moment is None:
        raise Http404
    context = {
        "crew": crew,
        "groups": [
            (f"Its {actor.campaign.game.words.battle}s", [m for m in own if not m.is_cycle]),
            ("Cycles", [m for m in own if m.is_cycle]),
            (f"Other {actor.campaign.game.words.battle}s", [m for m in moments if not m.is_own]),
        ],
        "past": past.as_it_stood(crew, moment) if moment else None,
    }
    return page(request, actor, "campaigns/club/history/past.html", context)
