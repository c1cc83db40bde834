"""Where a campaign is in its season, and moving on to the next cycle."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from campaigns.core.feed import announce, season_ended
from campaigns.models import Battle, Campaign, Challenge, Cycle, Turn
from campaigns.play.standings.posting import post_standings
from campaigns.play.standings.table import official_totals
from rosters.models import Crew
from rules.engine.crew import CrewStatus
from rules.engine.facts import Phase
from rules.engine.refusal import Conflict
from rules.site.phases import still_to_come


def current_cycle(campaign: Campaign) -> Cycle | None:
    return campaign.cycles.exclude(status=Cycle.Status.CLOSED).first()


def phases(campaign: Campaign, cycles: Sequence[Cycle] | None = None) -> list[Phase]:
    """The whole season: its `cycles` so far as they were, then what the house rules leave."""
    game = campaign.game
    if not game.season:
        return []
    cycles = list(campaign.cycles.defer("opening")) if cycles is None else cycles
    planned, standard = game.season.phases(campaign.rulebook), game.season.phases(game.rulebook())
    past = [Phase(cycle.phase, cycle.phase_name, cycle.has_battles) for cycle in cycles]
    if cycles and (begun := _fought_ahead(campaign, cycles[-1])):
        past += [phase for phase in (*planned, *standard, *past) if phase.key == begun][:1]
    return [*past, *still_to_come(past, planned, standard)]


def _fought_ahead(campaign: Campaign, last: Cycle) -> str | None:
    """The phase of a battle already reported for the next cycle, which fixes what that cycle is."""
    if last.status == Cycle.Status.OPEN:
        return None
    ahead = campaign.battles.filter(cycle_number__gt=last.number)
    return ahead.exclude(status=Battle.Status.VOID).values_list("phase", flat=True).first()


def phase_after(cycle: Cycle) -> Phase | None:
    return next(iter(phases(cycle.campaign)[cycle.number :]), None)


def check_running(campaign: Campaign) -> None:
    if campaign.finished_at:
        raise Conflict("This campaign has finished.")


def open_cycle(campaign: Campaign, previous: Cycle | None) -> None:
    number = previous.number + 1 if previous else 1
    phase = phases(campaign)[number - 1]
    crews = campaign.crews.exclude(status=CrewStatus.FOUNDING)
    campaign.cycles.create(
        number=number,
        phase=phase.key,
        phase_name=phase.name,
        has_battles=phase.battles,
        deadline=_next_deadline(campaign, previous.ended_at if previous else None),
        opening={str(pk): totals for pk, totals in official_totals(campaign, crews).items()},
    )
    campaign.battles.filter(carried=True).update(carried=False)
    announce(campaign, f"Cycle {number} began: {phase.name}.")


def close_if_all_done(cycle: Cycle) -> None:
    if cycle.turns.exclude(stage=Turn.Stage.DONE).exists():
        return
    campaign = cycle.campaign
    campaign.challenges.filter(status__in=Challenge.OPEN).update(status=Challenge.Status.LAPSED)
    cycle.status, cycle.deadline, cycle.closed_at = Cycle.Status.CLOSED, None, timezone.now()
    cycle.save(update_fields=["status", "deadline", "closed_at"])
    if campaign.finished_at:
        return
    if phase_after(cycle):
        open_cycle(campaign, cycle)
    else:
        campaign.finished_at = timezone.now()
        campaign.save(update_fields=["finished_at"])
        season_ended(campaign)
    post_standings(campaign)


def chart_newcomer(crew: Crew) -> None:
    if cycle := current_cycle(crew.campaign):
        cycle.opening[str(crew.pk)] = crew.totals
        cycle.save(update_fields=["opening"])


def _next_deadline(campaign: Campaign, last_end: datetime | None) -> datetime | None:
    """Count on from the last cycle's end by the local clock, so a weekly club keeps its night."""
    if not campaign.cycle_days:
        return None
    now = timezone.now()
    deadline = (last_end or now).astimezone(ZoneInfo(campaign.time_zone))
    while deadline <= now + timedelta(hours=12):
        deadline += timedelta(days=campaign.cycle_days)
    return deadline
