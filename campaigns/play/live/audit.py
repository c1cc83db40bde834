"""Whether what is stored of a live battle could have come from playing it."""

from campaigns.models import LiveBattle
from campaigns.play.live.selectors import log_of
from rules.engine.refusal import Refusal
from rules.site import live_events


def faults_in(live: LiveBattle) -> list[str]:
    log, crews = log_of(live), [str(crew.pk) for crew in live.crews]
    has_begun = live.status in (LiveBattle.Status.PLAYING, LiveBattle.Status.FINISHED)
    if len({side.team for side in live.seats}) < 2:
        return ["it needs two sides"]
    if (has_begun or log.forces) and [force.id for force in log.forces] != crews:
        return ["those who took the field are not its sides"]
    if log.forces and len({force.team for force in log.forces}) < 2:
        return ["it needs two sides"]
    if live.status == LiveBattle.Status.FINISHED and not live.battle_id:
        return ["it is finished, and has no report"]
    faults = []
    for event in log.events:
        try:
            live_events.check(event, log.forces)
        except Refusal as refusal:
            faults.append(f"event {event.id}: {refusal.message.removesuffix('.')}")
    return faults
