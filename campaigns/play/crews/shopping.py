"""Buying between cycles, in a campaign that keeps its shop open."""

from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.models import Battle, Sequence, Turn
from campaigns.sequences import services as sequences
from rosters.models import Crew
from rules.engine.refusal import Conflict


def is_open(crew: Crew) -> bool:
    campaign, season = crew.campaign, crew.campaign.game.season
    is_running = (
        crew.is_active and crew.has_roster and not (campaign.finished_at or campaign.is_workshop)
    )
    return bool(is_running and season and season.shop and season.shop.is_open(campaign.rulebook))


def begin(actor: Actor, crew: Crew) -> Sequence:
    """Start or resume a trip."""
    with locked(actor.campaign, crew):
        check_can_shop(crew)
        return sequences.begin(crew, Sequence.Kind.SHOPPING)


def check_can_shop(crew: Crew) -> None:
    if not is_open(crew):
        raise Conflict("The shop is not open between cycles in this campaign.")
    if turn := crew.turns.exclude(stage=Turn.Stage.DONE).first():
        raise Conflict(f"{crew.name} shops as it finishes {str(turn.cycle).lower()}.")
    unwritten = crew.sides.filter(finished=False).exclude(battle__status__in=Battle.SETTLED)
    if side := unwritten.select_related("battle").first():
        raise Conflict(f"{crew.name} must first write up {str(side.battle).lower()}.")
