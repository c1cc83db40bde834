"""Battles that are tracked as they are played."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Actor, Need, actor_in, crew_for, live_for
from campaigns.core.api.inputs import body
from campaigns.core.api.pagination import lists, page
from campaigns.models import LiveBattle
from campaigns.play.battles import arrangements
from campaigns.play.battles.reporting import Outcome
from campaigns.play.challenges.api import ScenarioRollsBody
from campaigns.play.challenges.scenarios import name_of, scenario_of
from campaigns.play.live import finishing, recording, selectors, starting
from campaigns.play.live.briefings import PICKS, briefings_for
from campaigns.play.live.serializers import (
    LiveEventBody,
    LiveFinishBody,
    LiveFinishedSerializer,
    LiveNameSerializer,
    LiveSerializer,
    LiveStartBody,
    PicksBody,
    TakedownSerializer,
)
from campaigns.play.live.takedowns import takedowns_of
from rules.site.live_log import Log
from web.responses import has_seen

SEEN = OpenApiParameter("seen", int, description="The `version` in hand: 204 if it is still that.")


@lists(LiveNameSerializer)
def list_live_battles(request: Request, campaign_id: UUID) -> Response:
    """A campaign's live battles, newest first."""
    battles = actor_in(request.user, campaign_id, Need.VIEW).campaign.live_battles
    return page(request, battles.select_related("stake").reverse(), LiveNameSerializer)


@extend_schema(request=LiveStartBody, responses={201: LiveSerializer})
def start_live_battle(request: Request, campaign_id: UUID) -> Response:
    """Begin to track a battle, or join the one that these crews have open."""
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    given = body(LiveStartBody, request, actor.campaign)
    if "stake" not in given:
        challenge = arrangements.challenge_between(actor.campaign, given["crews"], None)
        given["stake"] = challenge.stake if challenge else None
    return _shown(actor, starting.start(actor, starting.Meeting(**given)), status=201)


@extend_schema(parameters=[SEEN], responses={200: LiveSerializer, 204: None})
def read_live_battle(request: Request, live_id: UUID) -> Response:
    """Its briefings, or else who is on the table, how they stand, and the log."""
    actor, live = live_for(request.user, live_id, Need.VIEW)
    return Response(status=204) if has_seen(request, live.version) else _shown(actor, live)


@extend_schema(request=ScenarioRollsBody, responses=LiveSerializer)
def roll_live_scenario(request: Request, live_id: UUID) -> Response:
    """Make some of its scenario's rolls."""
    actor, live = live_for(request.user, live_id, Need.PLAY)
    starting.roll(actor, live, **body(ScenarioRollsBody, request))
    return _shown(actor, live)


@extend_schema(request=PicksBody, responses=LiveSerializer)
def pick_for_live_battle(request: Request, live_id: UUID) -> Response:
    """Say who plays for a crew. When every side has, the rest are drawn and play begins."""
    actor, live = live_for(request.user, live_id, Need.PLAY)
    given = body(PicksBody, request, actor.campaign)
    starting.pick(actor, live, given.pop("crew"), PICKS.validate_python(given))
    return _shown(actor, live)


@extend_schema(request=LiveEventBody, responses={201: LiveSerializer})
def record_live_event(request: Request, live_id: UUID) -> Response:
    """Say what has happened. Two events that say the same count once."""
    actor, live = live_for(request.user, live_id, Need.PLAY)
    log, refused = recording.record(actor, live, [body(LiveEventBody, request)])
    for refusal in refused.values():
        raise refusal
    return _shown(actor, live, log, status=201)


@extend_schema(request=LiveFinishBody, responses=LiveFinishedSerializer)
def finish_live_battle(request: Request, live_id: UUID) -> Response:
    """File its report. Each side then confirms it, and finds the tally in its sequence."""
    actor, live = live_for(request.user, live_id, Need.PLAY)
    given = body(LiveFinishBody, request, actor.campaign)
    outcome = Outcome(**{"stake": live.stake, "scenario": name_of(live), **given})
    return Response(LiveFinishedSerializer(finishing.finish(actor, live, outcome)).data)


@extend_schema(request=None, responses=LiveSerializer)
def call_off_live_battle(request: Request, live_id: UUID) -> Response:
    """Stop tracking it, and file nothing."""
    actor, live = live_for(request.user, live_id, Need.PLAY)
    starting.call_off(actor, live)
    return _shown(actor, live)


@lists(TakedownSerializer)
def list_takedowns(request: Request, crew_id: UUID) -> Response:
    """Who felled whom in a crew's live battles, oldest first."""
    actor, crew = crew_for(request.user, crew_id, Need.VIEW)
    return page(request, takedowns_of(actor.campaign, crew), TakedownSerializer)


def _shown(actor: Actor, live: LiveBattle, log: Log | None = None, status: int = 200) -> Response:
    log = log or selectors.log_of(live)
    briefings = [
        {
            "crew": each.side.crew_id,
            "team": each.side.team,
            "is_ready": each.is_ready,
            "lines": each.lines,
            "muster": each.mustering.muster,
            "picks": each.picks if each.is_shown_to(actor) else None,
        }
        for each in (briefings_for(live) if live.status == LiveBattle.Status.PICKING else ())
    ]
    shown = {name: getattr(live, name) for name in ("id", "status", "crews", "stake", "battle_id")}
    shown |= {
        "get_absolute_url": live.get_absolute_url(),
        "scenario": scenario_of(live),
        "briefings": briefings,
        "forces": log.forces,
        "standing": selectors.standing_of(live, log, in_full=True),
    }
    return Response(LiveSerializer(shown).data, status=status)
