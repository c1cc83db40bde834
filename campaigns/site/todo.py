"""What needs a user now."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.urls import reverse

from accounts.models import User
from campaigns import models
from campaigns.club.nights import selectors as nights
from campaigns.core.access import Actor
from campaigns.core.notices import selectors as notices
from campaigns.models import Battle, Campaign, Cycle, CycleEvent, Role, Round, Side, Turn
from campaigns.play.challenges import selectors as challenges
from campaigns.play.live import selectors as live
from campaigns.play.rounds import todo as schedule
from campaigns.play.rounds.selectors import with_progress
from campaigns.play.standings.table import listed
from campaigns.play.tables import selectors as tables
from campaigns.play.trades import selectors as trades
from campaigns.site.desk import waiting
from rosters.models import Crew
from rules.engine.crew import CrewStatus
from web.prepared import prepared

RowT = TypeVar("RowT", Crew, Cycle, Round, models.Sequence)


@dataclass(frozen=True)
class Todo:
    """One that `is_queued` stands for reports that the desk's queue lists one by one.

    One with an `answer_url` is a question, which a yes or a no sent there answers.
    """

    campaign: Campaign
    text: str
    url: str
    is_queued: bool = False
    answer_url: str = ""


def _with_readiness(cycles: QuerySet[Cycle]) -> QuerySet[Cycle]:
    """Mark a current cycle with whether any crew has fought in it, and whether any has yet to."""
    sides = Side.objects.exclude(battle__status=Battle.Status.VOID)
    fought = sides.filter(crew=OuterRef("pk"), battle__cycle_number=OuterRef(OuterRef("number")))
    crews = Crew.objects.competing().filter(campaign=OuterRef("campaign"))
    special = CycleEvent.objects.filter(
        campaign=OuterRef("campaign"), cycle_number=OuterRef("number"), is_battle=True
    )
    marks = {
        "any_crews": Exists(crews),
        "any_idle": Exists(crews.filter(~Exists(fought))),
        "any_special": Exists(special),
    }
    closed = When(status=Cycle.Status.CLOSED, then=False)
    return cycles.annotate(**{name: Case(closed, default=mark) for name, mark in marks.items()})


def _with_tasks(crews: QuerySet[Crew], since: datetime) -> QuerySet[Crew]:
    crews = trades.with_offers(nights.with_next_night(live.with_live_battle(crews), since))
    return waiting.with_requests(challenges.with_challenges(crews)).order_by("created_at")


@prepared
def crews_in(campaign: Campaign, since: datetime) -> QuerySet[Crew]:
    """Each `listed`, and marked with what waits on it. Nights count from `since`."""
    return _with_tasks(listed(campaign), since)


@prepared
def _crews_of(
    user: User | None, campaigns: list[Campaign], arbitrated: list[Campaign], since: datetime
) -> QuerySet[Crew]:
    crews = _with_tasks(Crew.objects.filter(campaign__in=campaigns), since)
    in_their_care = Q(campaign__in=arbitrated) & (Q(owner=None) | Q(may_be_asking=True))
    return crews.filter(in_their_care | Q(owner=user))


@prepared
def cycles_in(campaigns: list[Campaign], arbitrates: bool, only_current: bool) -> QuerySet[Cycle]:
    cycles = Cycle.objects.filter(campaign__in=campaigns).defer("opening")
    cycles = cycles.exclude(status=Cycle.Status.CLOSED) if only_current else cycles
    return _with_readiness(cycles) if arbitrates else cycles


def everything_for(user: User | None, actors: Sequence[Actor]) -> list[Todo]:
    campaigns = [actor.campaign for actor in actors]
    arbitrated = [actor.campaign for actor in actors if actor.arbitrates]
    scheduled = [campaign for campaign in campaigns if campaign.is_scheduled]
    rounds = with_progress(Round.objects.filter(campaign__in=scheduled)) if scheduled else ()
    crews = _crews_of(user, campaigns, arbitrated, nights.upcoming_since())
    found = todos(actors, crews, cycles_in(campaigns, bool(arbitrated), True), list(rounds))
    return found + [Todo(*task) for task in notices.tasks(actors)]


def at_the_desk(actor: Actor) -> list[Todo]:
    """What needs whoever arbitrates, leaving out any crew of their own."""
    return everything_for(None, [replace(actor, user=None)])


def todos(
    actors: Sequence[Actor], crews: Sequence[Crew], cycles: Sequence[Cycle], rounds: Sequence[Round]
) -> list[Todo]:
    """One user's tasks, from crews marked as by `crews_in`, and rounds `with_progress`.

    The `cycles` come from `cycles_in`. An arbitrator's `crews` include other people's.
    """
    actors = [actor for actor in actors if actor.plays]
    if not actors:
        return []
    arbitrated = {actor.campaign.pk for actor in actors if actor.arbitrates}
    owned = [crew for crew in crews if actors[0].owns(crew)]
    overseen = [crew for crew in crews if crew.campaign_id in arbitrated]
    all_guests = [crew for crew in overseen if crew.owner_id is None]
    battles = _open_battles(actors, owned)
    ending = [cycle for cycle in cycles if cycle.status == Cycle.Status.ENDING]
    turns = (
        list(Turn.objects.filter(crew__in=owned + all_guests, cycle__in=ending)) if ending else []
    )
    fixtures = schedule.unplayed(owned) if any(s.campaign.is_scheduled for s in actors) else {}
    at_tables = tables.unreported(actor.campaign for actor in actors)
    all_asking = waiting.asking(overseen)

    found: list[Todo] = []
    for actor in actors:
        campaign = actor.campaign
        own, guests = _in(campaign, owned), _in(campaign, all_guests)
        its_rounds, asking = _in(campaign, rounds), _in(campaign, all_asking)
        here = {b: sides for b, sides in battles.items() if b.campaign_id == campaign.pk}
        unsettled = {battle: sides for battle, sides in here.items() if not battle.is_settled}
        current = [cycle for cycle in _in(campaign, cycles) if cycle.status != Cycle.Status.CLOSED]
        tasks = [*_founding(actor, own), *tables.tasks(actor, at_tables)]
        if playing := list(live.tasks(own)):
            here = {battle: sides for battle, sides in here.items() if not battle.is_scheduled}
        tasks += [*playing, *_battles(actor, here)]
        tasks += challenges.tasks(own) if not campaign.finished_at else ()
        tasks += trades.tasks([*own, *guests]) if not campaign.finished_at else ()
        tasks += schedule.tasks(actor, its_rounds, fixtures, own)
        for cycle in current:
            due = list(_due(cycle, turns, unsettled))
            tasks += _turns(cycle, own, due)
            tasks += waiting.guests_turns(cycle, guests, due)
        found += [Todo(campaign, text, url) for text, url in tasks]
        found += [
            Todo(campaign, t, url, answer_url=to) for t, url, to in nights.questions(campaign, own)
        ]
        if actor.arbitrates:
            found += _reports(campaign, unsettled)
            tasks = [
                *waiting.rulings(asking),
                *waiting.unfiled(actor, at_tables),
                *waiting.guests_sides(here),
                *waiting.guests_choices(campaign, guests, its_rounds, asking),
                *_moving_on(campaign, unsettled, current),
            ]
            found += [Todo(campaign, text, url) for text, url in tasks]
    return found


def _in(campaign: Campaign, rows: Iterable[RowT]) -> list[RowT]:
    return [row for row in rows if row.campaign_id == campaign.pk]


def _open_battles(actors: Sequence[Actor], crews: Sequence[Crew]) -> dict[Battle, list[Side]]:
    """Those unsettled or being amended. Someone who arbitrates nowhere needs only their own."""
    is_official = any(actor.arbitrates for actor in actors)
    campaigns = [actor.campaign for actor in actors if is_official]
    battles: dict[Battle, list[Side]] = defaultdict(list)
    for side in _open_sides(campaigns, [] if is_official else list(crews)):
        battles[side.battle].append(side)
    return battles


@prepared
def _open_sides(campaigns: list[Campaign], crews: list[Crew]) -> QuerySet[Side]:
    theirs = Side.objects.filter(crew__in=crews).values("battle")
    concerns = Q(battle__campaign__in=campaigns) | Q(battle__in=theirs)
    reopened = Side.objects.filter(battle=OuterRef("battle"), finished=False)
    is_amended = Q(Exists(reopened), battle__status=Battle.Status.APPROVED)
    sides = Side.objects.filter(concerns, ~Q(battle__status__in=Battle.SETTLED) | is_amended)
    return sides.select_related("battle", "crew").order_by("battle__number", "pk")


def _founding(actor: Actor, crews: Sequence[Crew]) -> Iterator[tuple[str, str]]:
    for crew in crews:
        if crew.status == CrewStatus.FOUNDING:
            yield f"Finish founding {crew.name}", crew.get_absolute_url()
    crewless = not any(crew.is_in_play for crew in crews)
    if not crewless or actor.campaign.finished_at:
        return
    game, url = actor.campaign.game, reverse("found", args=[actor.campaign.pk])
    latest = max(crews, key=lambda crew: crew.created_at, default=None)
    if latest and latest.status == CrewStatus.RETIRED and game.successor:
        yield f"Found a {game.successor} to follow {latest.name}", f"{url}?after={latest.pk}"
    elif actor.role == Role.PLAYER:
        yield f"Found your {game.words.crew}", url


def _battles(actor: Actor, battles: dict[Battle, list[Side]]) -> Iterator[tuple[str, str]]:
    for battle, sides in battles.items():
        for side in sides:
            if not actor.owns(side.crew) or side.finished or side.dispute:
                continue
            enemies = " and ".join(other.crew.name for other in sides if other is not side)
            if battle.is_scheduled:
                verb = f"Get ready for, then report, your {actor.campaign.game.words.battle}"
            elif battle.status == Battle.Status.RETURNED:
                verb = "Correct your returned report"
            elif battle.is_settled:
                verb = "Check your amended report"
            else:
                verb = "Finish your report" if side.confirmed else "Confirm the result"
            yield f"{verb} against {enemies}", battle.get_absolute_url()


def _due(cycle: Cycle, turns: Iterable[Turn], battles: dict[Battle, list[Side]]) -> Iterator[Turn]:
    """A cycle's turns that wait for nothing but their player."""
    held = {
        side.crew_id
        for battle, sides in battles.items()
        for side in sides
        if not battle.carried and (battle.cycle_number or 0) <= cycle.number
    }
    for turn in turns:
        can_act = turn.stage == Turn.Stage.ACTIONS and (turn.begun or turn.crew_id not in held)
        if turn.cycle_id == cycle.pk and (can_act or turn.stage == Turn.Stage.UPDATE):
            yield turn


def _turns(cycle: Cycle, own: Sequence[Crew], due: Iterable[Turn]) -> Iterator[tuple[str, str]]:
    for turn in due:
        if any(crew.pk == turn.crew_id for crew in own):
            url = reverse("turn", args=[turn.pk])
            if turn.stage == Turn.Stage.UPDATE:
                yield f"Update your roster to finish cycle {cycle.number}", url
            else:
                yield f"Choose your actions for the end of cycle {cycle.number}", url


def _reports(campaign: Campaign, battles: Collection[Battle]) -> Iterator[Todo]:
    for status, task in (
        (Battle.Status.DISPUTED, "Settle {} disputed report{}"),
        (Battle.Status.SUBMITTED, "Approve {} report{}"),
    ):
        alike = [battle for battle in battles if battle.status == status]
        if len(alike) == 1:
            yield Todo(campaign, task.format("a", ""), alike[0].get_absolute_url(), is_queued=True)
        elif alike:
            url = reverse("desk", args=[campaign.pk])
            yield Todo(campaign, task.format(len(alike), "s"), url, is_queued=True)


def _moving_on(
    campaign: Campaign, battles: Collection[Battle], cycles: Iterable[Cycle]
) -> Iterator[tuple[str, str]]:
    unwritten = [battle for battle in battles if battle.status != Battle.Status.SUBMITTED]
    if unwritten and campaign.finished_at:
        yield (
            "Settle the reports left open at the season's end",
            reverse("battles", args=[campaign.pk]),
        )
    for cycle in () if campaign.finished_at else cycles:
        marks, url = vars(cycle), reverse("cycle", args=[campaign.pk, cycle.number])
        if not marks["any_crews"]:
            yield "Invite your players", reverse("people", args=[campaign.pk])
        elif cycle.status == Cycle.Status.OPEN and not (cycle.has_battles or marks["any_special"]):
            yield f"End cycle {cycle.number}: {cycle.phase_name} has no fighting", url
        elif cycle.status == Cycle.Status.OPEN and not marks["any_idle"] and not unwritten:
            yield f"End cycle {cycle.number}: everyone has fought", url
