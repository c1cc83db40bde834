from functools import cache, partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.core.access import Need, actor_in
from campaigns.core.fragments import fragment
from campaigns.core.pages import page, refusals_on
from campaigns.models import Campaign
from campaigns.play.map.drawing import ground_of
from campaigns.play.rounds.selectors import with_progress
from campaigns.play.standings import services
from campaigns.play.standings.chart import chart
from campaigns.play.standings.factions import by_faction, champions
from campaigns.play.standings.forms import LayoutForm
from campaigns.play.standings.measures import Layout, measures_in
from campaigns.play.standings.posting import as_text
from campaigns.play.standings.strip import round_strip, season_strip
from campaigns.play.standings.table import Standings, standings
from campaigns.play.standings.teams import by_team

LATEST_NEWS, NEWS_A_PAGE, CREWS_ON_THE_BOARD = 12, 50, 24


@require_safe
def standings_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    table, folder = cache(partial(standings, actor.campaign)), "campaigns/play/standings"
    drawn = partial(fragment, request, actor)
    context = {
        "leaders": drawn(f"{folder}/_leaders.html", lambda: {"leading": table().rows[:3]}),
        "content": drawn(
            f"{folder}/_page.html", lambda: _in_full(request, actor.campaign, table())
        ),
    }
    return page(request, actor, f"{folder}/page.html", context)


def _in_full(request: HttpRequest, campaign: Campaign, table: Standings) -> dict[str, Any]:
    scoring, cycles = campaign.game.scoring, list(campaign.cycles.all())
    rounds = list(with_progress(campaign.rounds.all())) if campaign.game.specials else []
    columns = {column.key: column for column in table.columns}
    sort = columns.get(request.GET.get("sort", ""))
    charted = {key: measures_in(campaign)[key] for key in scoring.charted}
    plotted = charted.get(request.GET.get("chart", ""), charted[scoring.charted[0]])
    return {
        "standings": table,
        "sort": sort,
        "rows": sorted(table.rows, key=lambda row: -row.figures[sort.key]) if sort else table.rows,
        "charted": charted.values(),
        "plotted": plotted,
        "chart": chart(table.rows, cycles, plotted.key),
        "season": round_strip(campaign, rounds) if rounds else season_strip(campaign, cycles),
        "factions": by_faction(campaign, table),
        "teams": by_team(table),
        "text": as_text(campaign, table),
        "champions": champions(campaign, table),
        **ground_of(campaign, table, [row.crew for row in table.rows[:CREWS_ON_THE_BOARD]]),
        "beyond_the_board": len(table.rows[CREWS_ON_THE_BOARD:]),
        "stories": campaign.feed.all()[:LATEST_NEWS],
    }


def layout(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    if "reset" in request.POST:
        services.choose_layout(actor, Layout(columns=(), ranking=()))
        return redirect("standings", campaign_id)
    form = LayoutForm(request.POST or None, actor.campaign)
    if form.is_valid():
        with refusals_on(form):
            services.choose_layout(actor, form.layout())
            messages.success(request, "Standings saved.")
            return redirect("standings", campaign_id)
    return page(request, actor, "campaigns/play/standings/layout.html", {"form": form})


@require_safe
def feed(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    items = Paginator(actor.campaign.feed.all(), NEWS_A_PAGE).get_page(request.GET.get("page"))
    return page(request, actor, "campaigns/play/standings/feed.html", {"stories": items})
