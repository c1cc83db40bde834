"""Where a campaign is in its season, and moving on to the next cycle."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.core.feed import announce, season_ended, tell_everyone
from campaigns.core.notices.outbox import Topic
from campaigns.models import Battle, Campaign, Challenge, Cycle, Turn
from campaigns.play.standings.posting import post_standings
from campaigns.play.standings.table import official_totals
from rosters.models import Crew
from rules.engine.crew import CrewStatus
from rules.engine.facts import Phase
from rules.engine.refusal import Conflict, Refusal
from rules.site.phases import PLANNED, Planned, still_to_come
from web.prepared import prepared


def current_cycle(campaign: Campaign) -> Cycle | None:
    return campaign.cycles.exclude(status=Cycle.Status.CLOSED).first()


def cycles_ahead(campaign: Campaign, cycles: Sequence[Cycle] | None = None) -> list[Planned]:
    """What follows the `cycles` so far: as the arbitrator has planned it, or else by the rules."""
    game = campaign.game
    if campaign.cycles_ahead is not None or not game.season:
        return PLANNED.validate_python(campaign.cycles_ahead or [])
    cycles = list(campaign.cycles.defer("opening")) if cycles is None else cycles
    planned, standard = game.season.phases(campaign.rulebook), game.season.phases(game.rulebook())
    past = [Phase(cycle.phase, cycle.phase_name, cycle.has_battles) for cycle in cycles]
    if cycles and (begun := _fought_ahead(campaign, cycles[-1])):
        past += [phase for phase in (*planned, *standard, *past) if phase.key == begun][:1]
    return [*map(Planned, [*past, *still_to_come(past, planned, standard)][len(cycles) :])]


def _fought_ahead(campaign: Campaign, last: Cycle) -> str | None:
    """The phase of a battle already reported for the next cycle, which fixes what that cycle is."""
    if last.status == Cycle.Status.OPEN:
        return None
    ahead = campaign.battles.filter(cycle_number__gt=last.number)
    return ahead.exclude(status=Battle.Status.VOID).values_list("phase", flat=True).first()


def phase_after(cycle: Cycle) -> Phase | None:
    """For the latest cycle."""
    return next((planned.phase for planned in cycles_ahead(cycle.campaign)), None)


def fighting_phase(cycle: Cycle) -> str | None:
    """The phase whose rules a battle in this cycle is fought by, if one can be.

    A special battle in a cycle that has no fighting goes by the last phase that had.
    """
    campaign = cycle.campaign
    if cycle.has_battles:
        return cycle.phase
    if not campaign.events.filter(cycle_number=cycle.number, is_battle=True).exists():
        return None
    fought = campaign.cycles.filter(has_battles=True).values_list("phase", flat=True).last()
    return fought or next(phase.key for phase in kinds_of_cycle(campaign) if phase.battles)


def kinds_of_cycle(campaign: Campaign) -> list[Phase]:
    game = campaign.game
    books = (game.rulebook(), campaign.rulebook)
    return list({p: p for book in books for p in (game.season.phases(book) if game.season else ())})


def check_running(campaign: Campaign) -> None:
    if campaign.finished_at:
        raise Conflict("This campaign has finished.")


def begin_season(campaign: Campaign, first_cycle: int) -> None:
    """Any cycles before the first were played elsewhere, so nothing is rolled or paid for them."""
    season = cycles_ahead(campaign)
    if first_cycle > max(1, len(season)):
        has = f"has {len(season)} cycles" if season else "is not played in cycles"
        raise Refusal(f"A {campaign.game.name} campaign {has}.", field="first_cycle")
    past = [
        _new_cycle(campaign, number, planned, status=Cycle.Status.CLOSED, closed_at=timezone.now())
        for number, planned in enumerate(season[: first_cycle - 1], start=1)
    ]
    if season:
        open_cycle(campaign, past[-1] if past else None)


def open_cycle(campaign: Campaign, previous: Cycle | None) -> None:
    number, planned = previous.number + 1 if previous else 1, cycles_ahead(campaign)[0]
    if campaign.cycles_ahead:
        campaign.cycles_ahead = campaign.cycles_ahead[1:]
        campaign.save(update_fields=["cycles_ahead"])
    crews = campaign.crews.filter(is_non_player=False).exclude(status=CrewStatus.FOUNDING)
    opening = {str(pk): totals for pk, totals in official_totals(campaign, crews).items()}
    deadline = _next_deadline(campaign, planned, previous.ended_at if previous else None)
    _new_cycle(campaign, number, planned, deadline=deadline, opening=opening)
    campaign.battles.filter(carried=True).update(carried=False)
    announce(campaign, f"Cycle {number} began: {planned.phase.name}.")
    for event in campaign.events.filter(cycle_number=number):
        news = f"This cycle: {event.title}. {event.text}".strip()
        tell_everyone(campaign, news, campaign.get_absolute_url(), topic=Topic.ANNOUNCEMENTS)


def _new_cycle(campaign: Campaign, number: int, planned: Planned, **more: object) -> Cycle:
    phase = planned.phase
    return campaign.cycles.create(
        number=number, phase=phase.key, phase_name=phase.name, has_battles=phase.battles, **more
    )


@prepared
def _any_unfinished(cycle: Cycle) -> QuerySet[Turn, int]:
    turns = Turn.objects.filter(cycle=cycle).exclude(stage=Turn.Stage.DONE)
    return turns.order_by().values_list("pk", flat=True)[:1]


def close_if_all_done(cycle: Cycle) -> None:
    if _any_unfinished(cycle):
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


def _next_deadline(
    campaign: Campaign, planned: Planned, last_end: datetime | None
) -> datetime | None:
    """Count on from the last cycle's end by the local clock, so a weekly club keeps its night."""
    now = timezone.now()
    soonest = now + timedelta(hours=12)
    if not campaign.cycle_days and not (planned.ends_at and planned.ends_at > now):
        return None
    days = timedelta(days=campaign.cycle_days or 0)
    deadline = planned.end_after(campaign.local(last_end or now), days)
    while days and deadline <= (now if deadline == planned.ends_at else soonest):
        deadline += days
    return deadline
