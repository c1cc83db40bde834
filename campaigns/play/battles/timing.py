"""Whether a campaign takes reports now, and which cycle one would count in."""

from collections.abc import Sequence

from campaigns.models import Battle, Campaign, Cycle
from campaigns.play.cycles import timetable
from campaigns.play.rounds import fixtures
from rosters.models import Crew
from rules.engine.refusal import Conflict


def check_takes_reports(campaign: Campaign) -> None:
    timetable.check_running(campaign)
    fixtures.check_set_up_is_done(campaign)
    cycle_and_phase(campaign, [])


def phase_for(campaign: Campaign, crews: Sequence[Crew]) -> str | None:
    """The phase that a report filed now would fall in, or None if it would be refused."""
    try:
        return cycle_and_phase(campaign, crews)[1]
    except Conflict:
        return None


def cycle_and_phase(campaign: Campaign, crews: Sequence[Crew]) -> tuple[int | None, str]:
    """The cycle and phase that a report belongs to.

    After a cycle ends it still takes late reports, from crews that have not begun their turns.
    Reports are approved in order, so one that follows a next-cycle report is next-cycle too.
    """
    cycle = timetable.current_cycle(campaign)
    if cycle is None:
        return None, ""
    players = [crew for crew in crews if not crew.is_non_player]
    ahead = campaign.battles.filter(cycle_number__gt=cycle.number)
    waiting = cycle.turns.filter(crew__in=players, begun=False, on_defaults=False).exclude(
        crew__sides__battle__in=ahead.exclude(status=Battle.Status.VOID)
    )
    phase = timetable.fighting_phase(cycle)
    if cycle.status == Cycle.Status.OPEN or (phase and waiting.count() == len(players)):
        if not phase:
            raise Conflict(f"No {campaign.game.words.battle}s are fought in {cycle.phase_name}.")
        return cycle.number, phase
    following = timetable.phase_after(cycle)
    if not following or not following.battles:
        raise Conflict(f"{cycle} has ended, and no {campaign.game.words.battle}s follow it yet.")
    return cycle.number + 1, following.key
