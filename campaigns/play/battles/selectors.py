"""Reading battles: lists, and the review that the arbitrator judges from."""

from collections import Counter
from collections.abc import Iterator
from collections.abc import Sequence as Many
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations, groupby
from operator import itemgetter
from typing import Any

from django.db.models import Prefetch, QuerySet
from pydantic import TypeAdapter

from campaigns.models import Battle, Campaign, Role, Sequence, Side
from campaigns.play.battles import claims
from campaigns.play.battles.misfits import misfits
from campaigns.play.battles.stakes import rightful_taker
from campaigns.play.live.takedowns import is_belied
from campaigns.play.rounds.wins import doubts
from campaigns.sequences.selectors import Record, record_of
from rosters.models import Crew
from rules.engine.adjusting import ADJUSTMENT
from rules.engine.facts import Result
from rules.site.pairings import Meetings
from web.names import in_a_list
from web.prepared import prepared


@dataclass(frozen=True)
class Event:
    by: str
    at: datetime
    text: str
    unusual: bool


EVENTS = TypeAdapter(list[Event])


@dataclass(frozen=True)
class SideReview:
    """`readiness` is what the side did before the battle, if it got ready."""

    side: Side
    sequence: Sequence | None
    record: Record | None
    readiness: Record | None

    @property
    def tallies(self) -> list[tuple[str, int]]:
        measures, tallies = self.side.battle.campaign.game.scoring.tallies, self.side.tallies
        return [(m.label, tallies[m.key]) for m in measures if m.key in tallies]


@dataclass(frozen=True)
class Review:
    headline: str
    sides: list[SideReview]
    unusual: list[str]
    events: list[Event]


def battles_of(campaign: Campaign) -> QuerySet[Battle]:
    """A campaign's battles, newest first, with their stakes, sides and crews."""
    sides = Side.objects.select_related("crew")
    return campaign.battles.select_related("stake").prefetch_related(Prefetch("sides", sides))


def meetings_in(battles: QuerySet[Battle]) -> Meetings:
    """Allies who shared a win have not met."""
    played = battles.exclude(status=Battle.Status.VOID)
    sides = Side.objects.filter(battle__in=played).order_by("battle_id")
    return Counter(
        frozenset((str(one), str(other)))
        for _, rows in groupby(sides.values_list("battle", "crew", "result"), itemgetter(0))
        for (_, one, its), (_, other, theirs) in combinations(rows, 2)
        if not its == theirs == Result.WON
    )


def headline(battle: Battle, sides: Many[Side]) -> str:
    if any(side.result == Result.UNDECIDED for side in sides):
        return " against ".join(side.crew.name for side in sides)
    winners = [side.crew.name for side in sides if side.result == Result.WON]
    others = [side.crew.name for side in sides if side.result != Result.WON]
    text = (
        f"{in_a_list(winners)} beat {in_a_list(others)}" if winners else f"{in_a_list(others)} drew"
    )
    text += " by forfeit" if battle.is_forfeit else ""
    if battle.stake:
        taker = next((s.crew for s in sides if s.crew_id == battle.stake_taker_id), None)
        how = "and took" if taker else "over"
        if taker and len(winners) > 1:
            text, how = f"{text},", f"and {taker.name} took"
        text += f" {how} the {battle.stake}"
    return f"{text}."


def review(battle: Battle) -> Review:
    sides = list(battle.sides.select_related("crew__owner"))
    played = battle.sequences.select_related("house_rules", "start", "entry")
    sequences = {(s.crew_id, s.kind): s for s in played}
    for each in sequences.values():
        each.campaign = battle.campaign
    reviews = []
    for side in sides:
        sequence = sequences.get((side.crew_id, Sequence.Kind.BATTLE))
        ready = sequences.get((side.crew_id, Sequence.Kind.PREPARING))
        readiness = record_of(ready) if ready and ready.start and not ready.takes_answers else None
        record = record_of(sequence) if sequence else None
        reviews.append(SideReview(side, sequence, record, readiness))
    events = EVENTS.validate_python(battle.log)
    unusual = [f"{event.by}: {event.text}" for event in events if event.unusual]
    return Review(headline(battle, sides), reviews, [*_unusual(battle, reviews), *unusual], events)


def _unusual(battle: Battle, reviews: Many[SideReview]) -> Iterator[str]:
    if battle.is_scheduled:
        if battle.campaign.game.specials:
            round_ = battle.campaign.rounds.filter(fixtures__battle=battle).first()
            yield from doubts(battle.campaign, round_, [each.side.crew for each in reviews])
        return
    sides = [each.side for each in reviews]
    for each in reviews:
        if each.record:
            yield from (f"{each.side.crew.name}: {flag}" for flag in each.record.unusual)
    yield from _adjustments(battle, sides)
    for bounty in () if battle.is_settled else battle.bounties.all():
        doubt = " The live log has no such takedown." * is_belied(battle, bounty)
        yield f"{bounty.claimant} claim a bounty: {bounty}.{doubt}"
    if battle.is_forfeit and not all(side.confirmed for side in sides):
        yield "This forfeit was reported by one side alone."
    yield from misfits(battle, sides)
    agreed = battle.status != Battle.Status.VOID and all(side.confirmed for side in sides)
    if agreed and battle.stake and not battle.stake_taker_id and rightful_taker(battle, sides):
        yield f"The {battle.stake} had already changed hands, so the winner did not get it."
    if battle.stake and claims.has_slipped_away(battle) and claims.is_promised(battle):
        yield f"The {battle.stake} has changed hands. Edit the result, and pick again."
    if battle.campaign.game.specials and not battle.is_settled and not hasattr(battle, "fixture"):
        yield "This was not in the schedule. If approved, its win counts like any other."
    officials = battle.campaign.members.filter(role__in=[Role.ARBITRATOR, Role.DEPUTY])
    for member in officials.filter(user__crews__sides__battle=battle).select_related("user"):
        yield f"{member.user.username}, who can approve this report, fought in it."


def _adjustments(battle: Battle, sides: Many[Side]) -> Iterator[str]:
    """What players changed by hand between their crew's previous battle and this one's approval."""
    for side in sides if not battle.is_settled else ():
        earlier = battle.campaign.battles.filter(sides__crew=side.crew, number__lt=battle.number)
        since = earlier.values_list("reported_at", flat=True).first() or side.crew.created_at
        by_hand = side.crew.entries.filter(purpose=ADJUSTMENT, by=side.crew.owner_id, at__gt=since)
        for entry in by_hand if side.crew.owner_id else ():
            what = "; ".join(grouping["label"] for grouping in entry.groupings)
            yield f"{side.crew.name}: {entry.reason} ({what})"


def unsettled_of(crew: Crew) -> list[Battle]:
    """The latest first."""
    battles = _unsettled_of(crew)
    for battle in battles:
        battle.campaign = crew.campaign
    return battles


@prepared
def _unsettled_of(crew: Crew) -> QuerySet[Battle]:
    return Battle.objects.filter(sides__crew=crew).exclude(status__in=Battle.SETTLED)


@prepared
def next_to_approve(campaign: Campaign) -> QuerySet[Battle, Any]:
    """The id of the oldest report that awaits approval, if any does."""
    waiting = Battle.objects.filter(campaign=campaign, status=Battle.Status.SUBMITTED)
    return waiting.order_by("number").values_list("pk", flat=True)[:1]
