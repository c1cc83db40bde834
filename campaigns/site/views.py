"""The two front pages: a user's, and a campaign's."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from campaigns.club.nights.selectors import next_night
from campaigns.club.posts.selectors import latest_news
from campaigns.core.access import actors_for, front_of
from campaigns.core.pages import page
from campaigns.play.map.drawing import ground_of
from campaigns.play.rounds.selectors import with_progress
from campaigns.play.standings.factions import champions
from campaigns.play.standings.strip import round_strip, season_strip
from campaigns.play.standings.table import listed, standings
from campaigns.site import todo
from rules.engine.crew import CrewStatus
from rules.games import all_games
from web.responses import has_seen, unchanged

LATEST_NEWS, LEADING_CREWS = 8, 12


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    games = list(all_games().values())
    if not isinstance(request.user, User):
        return render(request, "welcome.html", {"games": games})
    actors = actors_for(request.user)
    if has_seen(request, stamp := sum(actor.campaign.version + 1 for actor in actors)):
        return unchanged()
    todos = todo.everything_for(request.user, actors)
    context = {"actors": actors, "todos": todos, "games": games, "stamp": stamp}
    return render(request, "home.html", context)


@require_safe
def overview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor, banner = front_of(request.user, campaign_id)
    campaign = actor.campaign
    if has_seen(request, campaign.version):
        return unchanged()
    crews = list(todo.with_tasks(listed(campaign)).order_by("created_at"))
    own = [crew for crew in crews if actor.owns(crew)]
    game, active = campaign.game, [crew for crew in crews if crew.is_active]
    season = campaign.cycles.defer("opening")
    cycles = (
        list(todo.with_readiness(season) if actor.arbitrates else season) if game.season else []
    )
    rounds = list(with_progress(campaign.rounds.all())) if game.specials else []
    table = standings(campaign, crews)
    rows = [row for n, row in enumerate(table.rows) if n < LEADING_CREWS or row.crew in own]
    events = list(campaign.events.in_force(campaign))
    is_resting = any(
        not (cycle.has_battles or cycle.ended_at or cycle.closed_at) for cycle in cycles
    )
    is_lull = is_resting and not any(event.is_battle for event in events)
    is_open = not is_lull and (campaign.is_scheduled or not game.specials)
    announcement, items = latest_news(campaign, LATEST_NEWS)
    context = {
        "stamp": campaign.version,
        "banner": banner,
        "standings": table,
        "rows": rows,
        **ground_of(campaign, table, [row.crew for row in rows]),
        "season": round_strip(campaign, rounds)
        if rounds
        else season_strip(campaign, cycles).nearby(),
        "champions": champions(campaign, table),
        "todos": todo.todos([actor], crews, cycles, rounds),
        "events": events,
        "night": next_night(campaign, crews) if actor.is_member else None,
        "stories": items,
        "announcement": announcement,
        "own": next((crew for crew in own if crew.is_in_play), None),
        "founding": [crew for crew in crews if crew.status == CrewStatus.FOUNDING],
        "can_report": len(active) > 1 and any(map(actor.controls, active)) and is_open,
    }
    return page(request, actor, "campaigns/overview.html", context)
