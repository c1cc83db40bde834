"""A screen for the club's TV, which goes round the map, the standings and the battles in play."""

from dataclasses import dataclass
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.core.access import Need, actor_in
from campaigns.core.pages import page
from campaigns.models import LiveBattle
from campaigns.play.live.selectors import log_of, rules_of
from campaigns.play.map.drawing import drawn_in_full
from campaigns.play.map.selectors import atlas_of
from campaigns.play.standings.table import standings
from rosters.models import Crew
from rules.engine.live import DOWN
from rules.site.live_events import EventKind

ROWS, TABLES, LINES = 12, 6, 2


@dataclass(frozen=True)
class InPlay:
    """Each side is a crew, with how many of how many are standing."""

    live: LiveBattle
    round: int
    sides: list[tuple[Crew, int, int]]
    lines: list[str]


@require_safe
def hall(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Each slide asks for the next. Battles take as many slides as they need."""
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    campaign = actor.campaign
    playing = list(campaign.live_battles.filter(status=LiveBattle.Status.PLAYING))
    tables = {
        f"live-{n // TABLES + 1}": playing[n : n + TABLES] for n in range(0, len(playing), TABLES)
    }
    slides = [*["map"] * campaign.has_map, "standings", *tables]
    slide = next((each for each in slides if each == request.GET.get("show")), slides[0])
    context: dict[str, object] = {
        "slide": slide,
        "following": slides[(slides.index(slide) + 1) % len(slides)],
        "is_held": "hold" in request.GET,
    }
    if slide == "map":
        context["drawing"] = drawn_in_full(atlas_of(campaign))
    elif slide == "standings":
        context |= {"standings": (table := standings(campaign)), "rows": table.rows[:ROWS]}
    else:
        context["tables"] = [*map(_in_play, tables[slide])]
    return page(request, actor, "campaigns/site/showing/hall.html", context)


def _in_play(live: LiveBattle) -> InPlay:
    log = log_of(live)
    state, sides = log.state, []
    for crew, force in zip(live.crews, log.forces, strict=True):
        standing = sum(not state.value(model, DOWN) for model in state.on_the_table(force))
        sides.append((crew, standing, sum(map(state.took_part, force.models))))
    told = (line for line in log.lines(rules_of(live.campaign)) if not line.is_undone)
    blows = [line.text for line in told if line.kind in (EventKind.TAKEDOWN, EventKind.DOWN)]
    return InPlay(live, state.round, sides, blows[::-1][:LINES])
