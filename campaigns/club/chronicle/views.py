from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.club.chronicle.awards import awards
from campaigns.club.chronicle.chapters import chapters, contents, rosters
from campaigns.club.chronicle.fallen import deaths_in
from campaigns.club.chronicle.leaderboards import leaderboards
from campaigns.club.seasons.selectors import other_seasons
from campaigns.core.access import Need, actor_in
from campaigns.core.pages import page

DEAD_A_PAGE = 60


@require_safe
def awards_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    won = awards(actor.campaign)
    context = {"awards": won, "standings": won.table, "seasons": other_seasons(actor)}
    context["boards"] = [each for each in leaderboards(actor.campaign) if each.winners]
    return page(request, actor, "campaigns/club/chronicle/awards.html", context)


@require_safe
def heroes(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    context = {"boards": leaderboards(actor.campaign)}
    return page(request, actor, "campaigns/club/chronicle/heroes.html", context)


@require_safe
def memorial(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    wall = Paginator(deaths_in(actor.campaign), DEAD_A_PAGE).get_page(request.GET.get("page"))
    return page(request, actor, "campaigns/club/chronicle/memorial.html", {"listing": wall})


@require_safe
def chronicle(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """One chapter. Unless one is asked for, it is the latest, or the first of a finished story."""
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    campaign = actor.campaign
    headings = Paginator(contents(campaign), 1)
    usual = 1 if campaign.finished_at else headings.num_pages
    shown = headings.get_page(request.GET.get("chapter", usual))
    context = {"shown": shown, "chapters": chapters(campaign, [*shown])}
    return page(request, actor, "campaigns/club/chronicle/chronicle.html", context)


@require_safe
def booklet(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The whole chronicle, to print."""
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    campaign = actor.campaign
    won, story = awards(campaign), chapters(campaign, contents(campaign))
    context = {
        "awards": won,
        "standings": won.table,
        "chapters": story,
        "fought": sum(len(chapter.accounts) for chapter in story),
        "rosters": rosters(campaign, [row.crew for row in won.table.rows]),
    }
    return page(request, actor, "campaigns/club/chronicle/booklet.html", context)
