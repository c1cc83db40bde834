"""Who has yet to play, report or finish something."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from campaigns.club.nights import selectors as nights
from campaigns.models import Battle, Campaign, Challenge, Cycle, Turn
from campaigns.play.battles.selectors import battles_of
from campaigns.play.cycles import timetable
from campaigns.play.cycles.selectors import progress, yet_to_fight
from campaigns.play.rounds import selectors as rounds
from rosters.models import Crew
from rules.engine.crew import CrewStatus
from rules.site.phases import WEEK
from web.names import Alphabetical, in_a_list

TURN_TASKS: dict[str, str] = {
    Turn.Stage.ACTIONS: "choose actions",
    Turn.Stage.UPDATE: "update the roster",
}
A_GAME = timedelta(hours=3)
HEADING = "Still to do this week:"


class Stage(StrEnum):
    PLAY = "Yet to play"
    REPORT = "Yet to report"
    FINISH = "Yet to finish"
    ANSWER = "Yet to say if they are coming"
    RULE = "For the arbitrator"


@dataclass(frozen=True)
class HoldUp:
    """Something left for a crew to do, or with no crew, for the arbitrator."""

    crew: Crew | None
    task: str
    stage: Stage
    url: str

    @property
    def is_a_guests(self) -> bool:
        return self.crew is not None and self.crew.owner_id is None

    def __str__(self) -> str:
        who = f"{self.crew.name} ({self.crew.player})" if self.crew else "The arbitrator"
        return f"{who} to {self.task}"


def hold_ups(campaign: Campaign) -> list[HoldUp]:
    """All that is outstanding, in the order of a week."""
    cycle = timetable.current_cycle(campaign)
    unsettled = battles_of(campaign).exclude(status__in=Battle.SETTLED).reverse()
    found = [each for battle in unsettled for each in _behind(battle)]
    if cycle and cycle.status == Cycle.Status.ENDING:
        found += _turns(cycle)
    if not campaign.finished_at:
        found += [*_unreported(campaign), *_founding(campaign), *_unsaid(campaign)]
        at_a_table = {each.crew for each in found if each.stage is Stage.REPORT}
        found += [each for each in _idle(campaign, cycle) if each.crew not in at_a_table]
    theirs = (each for each in found if not (each.crew and each.crew.is_non_player))
    return sorted(theirs, key=lambda each: list(Stage).index(each.stage))


def holding_up(cycle: Cycle) -> list[HoldUp]:
    """What an ending cycle waits for."""
    reports = {battle for each in progress(cycle) for battle in each.held_by}
    found = [h for battle in sorted(reports, key=lambda b: b.number) for h in _behind(battle)]
    return [*found, *_turns(cycle)]


def as_text(heading: str, late: Iterable[HoldUp]) -> str:
    return "\n".join([heading, *(f"• {hold_up}" for hold_up in late)])


def out_of_reach(late: Iterable[HoldUp]) -> tuple[list[Crew], list[Crew]]:
    """Guests, whom no notice reaches; and players who see one only when they open the site."""
    crews = list(dict.fromkeys(each.crew for each in late if each.crew))
    unmailed = [c for c in crews if c.owner and not (settings.EMAIL_URL and c.owner.takes_mail)]
    return [crew for crew in crews if not crew.owner], unmailed


def _behind(battle: Battle) -> Iterator[HoldUp]:
    name, url = str(battle).lower(), battle.get_absolute_url()
    if battle.status == Battle.Status.DISPUTED:
        yield HoldUp(None, f"settle {name}", Stage.RULE, url)
    elif battle.status == Battle.Status.SUBMITTED:
        yield HoldUp(None, f"approve {name}", Stage.RULE, url)
    else:
        for side in battle.sides.select_related("crew__owner").filter(finished=False):
            if side.crew.is_non_player and not battle.is_scheduled:
                yield HoldUp(None, f"finish {name} for {side.crew.name}", Stage.RULE, url)
            else:
                stage = Stage.REPORT if battle.is_scheduled else Stage.FINISH
                yield HoldUp(side.crew, f"report {name}", stage, url)


def _turns(cycle: Cycle) -> Iterator[HoldUp]:
    """A crew that is only waiting, for a job or for somebody else's report, is not to blame."""
    for each in progress(cycle):
        turn = each.turn
        if turn.stage in TURN_TASKS and not each.held_by and not turn.on_defaults:
            url = reverse("turn", args=[turn.pk])
            yield HoldUp(turn.crew, TURN_TASKS[turn.stage], Stage.FINISH, url)


def _founding(campaign: Campaign) -> Iterator[HoldUp]:
    unfounded = campaign.crews.filter(status=CrewStatus.FOUNDING).select_related("owner")
    for crew in unfounded.order_by(Alphabetical("name")):
        yield HoldUp(crew, "finish founding", Stage.FINISH, crew.get_absolute_url())


def _unreported(campaign: Campaign) -> Iterator[HoldUp]:
    """The tables of this week's nights, and challenges whose time has passed."""
    now, games = timezone.now(), {}
    over = campaign.challenges.filter(status=Challenge.Status.ACCEPTED, starts_at__lt=now - A_GAME)
    for challenge in over.select_related("challenger__owner", "challenged__owner"):
        games[frozenset(challenge.crews)] = list(challenge.crews), challenge.get_absolute_url()
    for night in campaign.nights.filter(starts_at__range=(now - WEEK, now)):
        for table in (each for each in nights.evening_of(night).tables if not each.battle):
            games[frozenset(table.crews)] = table.crews, night.get_absolute_url()
    set_up = campaign.crews.filter(sides__battle__status=Battle.Status.SCHEDULED)
    for crews, url in games.values():
        for crew in (each for each in crews if each not in set_up):
            rivals = in_a_list(other for other in crews if other != crew)
            yield HoldUp(crew, f"report their game with {rivals}", Stage.REPORT, url)


def _unsaid(campaign: Campaign) -> Iterator[HoldUp]:
    soon = nights.upcoming().filter(campaign=campaign, starts_at__lt=timezone.now() + WEEK).first()
    if soon and soon.starts_at > timezone.now():
        task, url = f"say if they are coming on {soon}", soon.get_absolute_url()
        yield from (HoldUp(c, task, Stage.ANSWER, url) for c in nights.evening_of(soon).unsaid)


def _idle(campaign: Campaign, cycle: Cycle | None) -> Iterator[HoldUp]:
    """Those with no game in this cycle; or with a match left in this round; or none this week."""
    a_battle, url = campaign.game.words.a_battle, campaign.get_absolute_url()
    if cycle:
        idle = yet_to_fight(cycle) if cycle.status == Cycle.Status.OPEN else []
        yield from (
            HoldUp(c, f"play {a_battle} in {str(cycle).lower()}", Stage.PLAY, url) for c in idle
        )
    elif campaign.is_scheduled:
        unfinished = [
            r for r in rounds.with_progress(campaign.rounds.all()) if not rounds.is_over(r)
        ]
        for line in rounds.lines(campaign, unfinished[:1]):
            for match in (each for each in line.matches if not each.fixture.battle_id):
                for crew in match.crews:
                    rivals = in_a_list(other for other in match.crews if other != crew)
                    task = f"play {rivals} in {str(line.round).lower()}"
                    yield HoldUp(crew, task, Stage.PLAY, line.round.get_absolute_url())
    elif not campaign.game.specials:
        lately = campaign.battles.filter(
            reported_at__gt=timezone.now() - WEEK, is_result_only=False
        )
        crews = campaign.crews.competing().select_related("owner").order_by(Alphabetical("name"))
        rested = crews.exclude(sides__battle__in=lately.exclude(status=Battle.Status.VOID))
        yield from (HoldUp(crew, f"play {a_battle} this week", Stage.PLAY, url) for crew in rested)
