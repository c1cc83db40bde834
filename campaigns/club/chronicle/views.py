from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.club.chronicle.awards import awards
from campaigns.club.chronicle.chapters import chapters, rosters
from campaigns.club.seasons.selectors import other_seasons
from campaigns.core.access import Need, actor_in
from campaigns.core.pages import page


@require_safe
def awards_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    won = awards(actor.campaign)
    context = {"awards": won, "standings": won.table, "seasons": other_seasons(actor)}
    return page(request, actor, "campaigns/club/chronicle/awards.html", context)


@require_safe
def chronicle(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    won, story = awards(actor.campaign), chapters(actor.campaign)
    context = {
        "awards": won,
        "standings": won.table,
        "chapters": story,
        "fought": sum(len(chapter.accounts) for chapter in story),
        "rosters": rosters(actor.campaign, [row.crew for row in won.table.rows]),
    }
    return page(request, actor, "campaigns/club/chronicle/chronicle.html", context)
