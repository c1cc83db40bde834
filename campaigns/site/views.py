"""The two front pages: a user's, and a campaign's."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from campaigns.club.nights import selectors as nights
from campaigns.club.posts.selectors import latest_news
from campaigns.core import events
from campaigns.core.access import Actor, actors_for, front_of
from campaigns.core.fragments import fragment
from campaigns.core.pages import page
from campaigns.models import Campaign, Picture
from campaigns.play.map.drawing import ground_of
from campaigns.play.rounds.selectors import with_progress
from campaigns.play.standings.factions import champions
from campaigns.play.standings.strip import round_strip, season_strip
from campaigns.play.standings.table import Row, Standings, standings
from campaigns.site import todo
from rosters.models import Crew
from rules.engine.crew import CrewStatus
from rules.games import all_games
from web.responses import has_seen, unchanged

LEADING_CREWS = 12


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
    if has_seen(request, stamp := actor.campaign.version):
        return unchanged()
    theirs = partial(_overview, request, actor, banner)
    content = fragment(request, actor, "campaigns/_overview.html", theirs, request.user.pk)
    return page(request, actor, "campaigns/overview.html", {"stamp": stamp, "content": content})


def _overview(request: HttpRequest, actor: Actor, banner: Picture | None) -> dict[str, Any]:
    campaign = actor.campaign
    crews = todo.crews_in(campaign, nights.upcoming_since())
    own = [crew for crew in crews if actor.owns(crew)]
    game, active = campaign.game, [crew for crew in crews if crew.is_active]
    cycles = todo.cycles_in([campaign], actor.arbitrates, False) if game.season else []
    rounds = list(with_progress(campaign.rounds.all())) if game.specials else []
    table = standings(campaign, crews)
    rows = [row for n, row in enumerate(table.rows) if n < LEADING_CREWS or row.crew in own]
    in_force = events.in_force(campaign)
    is_resting = any(
        not (cycle.has_battles or cycle.ended_at or cycle.closed_at) for cycle in cycles
    )
    is_lull = is_resting and not any(event.is_battle for event in in_force)
    is_open = not is_lull and (campaign.is_scheduled or not game.specials)
    founding = [crew for crew in crews if crew.status == CrewStatus.FOUNDING]
    shared = partial(_state_of_play, actor.campaign, table, rows, founding)
    shown = [row.crew.pk for row in rows[LEADING_CREWS:]]
    return {
        "banner": banner,
        "standings": table,
        "state_of_play": fragment(request, actor, "campaigns/_state_of_play.html", shared, shown),
        "season": round_strip(campaign, rounds)
        if rounds
        else season_strip(campaign, cycles).nearby(),
        "todos": todo.todos([actor], crews, cycles, rounds),
        "events": in_force,
        "night": nights.next_night(campaign, crews) if actor.is_member else None,
        "own": next((crew for crew in own if crew.is_in_play), None),
        "can_report": len(active) > 1 and any(map(actor.controls, active)) and is_open,
    }


def _state_of_play(
    campaign: Campaign, table: Standings, rows: list[Row], founding: list[Crew]
) -> dict[str, Any]:
    announcement, items = latest_news(campaign)
    return {
        "standings": table,
        "rows": rows,
        "leading": LEADING_CREWS,
        "founding": founding,
        "champions": champions(campaign, table),
        **ground_of(campaign, table, [row.crew for row in rows]),
        "announcement": announcement,
        "stories": items,
    }
