"""Reading the schedule."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from campaigns.models import Battle, Campaign, Fixture, Pairing, Round, Side
from campaigns.play.rounds.planning import players
from rosters.models import Crew
from rules.engine.facts import Result, RoundKind


@dataclass(frozen=True)
class Match:
    fixture: Fixture
    kind: str
    crews: list[Crew]
    winners: list[Crew]


@dataclass(frozen=True)
class RoundSummary:
    """A round at a glance. `waiting` are its scenarios that nobody has picked yet."""

    round: Round
    matches: list[Match]
    waiting: list[Match]
    byes: list[Crew]


def with_progress(rounds: QuerySet[Round]) -> QuerySet[Round]:
    """Mark each round with whether a match is yet to be approved, or to find its players."""
    unapproved = Pairing.objects.exclude(fixture__battle__status=Battle.Status.APPROVED)
    seats = Pairing.objects.filter(crew=OuterRef("pk"), round=OuterRef(OuterRef("pk")))
    unseated = Crew.objects.entered().filter(~Exists(seats), campaign=OuterRef("campaign"))
    return rounds.annotate(
        any_unplayed=Exists(unapproved.filter(round=OuterRef("pk"))),
        any_empty=Exists(Fixture.objects.filter(round=OuterRef("pk"), pairings=None)),
        second_unseated=Subquery(unseated.values("pk")[1:2]),
    )


def needs_pairing(round_: Round) -> bool:
    """Whether a round `with_progress` has players left whom its draft cannot seat.

    Those who join after a round is seated sit it out, but the finale waits for them.
    """
    has_room = vars(round_)["any_empty"] or round_.kind == RoundKind.FINALE
    has_players_left = has_room and vars(round_)["second_unseated"] is not None
    return bool(round_.order) and round_.picker_id is None and has_players_left


def is_unseated(round_: Round) -> bool:
    """Whether a round `with_progress` has yet to be drafted, or paired by hand."""
    undrafted = round_.is_drafted and (not round_.order or round_.picker_id is not None)
    return undrafted or needs_pairing(round_)


def is_over(round_: Round) -> bool:
    """Whether a round `with_progress` has nothing left to draft or play."""
    return not is_unseated(round_) and not vars(round_)["any_unplayed"]


def lines(campaign: Campaign, rounds: Sequence[Round]) -> list[RoundSummary]:
    """These rounds with their matches, in four queries."""
    specials, everyone = campaign.game.specials, players(campaign)
    kinds = {kind.key: kind.name for kind in specials.kinds} if specials else {}
    seated = defaultdict(list)
    for pairing in Pairing.objects.filter(round__in=rounds).select_related("crew"):
        seated[pairing.fixture_id].append(pairing.crew)
    sides = Side.objects.filter(battle__fixture__round__in=rounds, result=Result.WON)
    won = set(sides.values_list("battle", "crew"))
    matches = defaultdict(list)
    for fixture in Fixture.objects.filter(round__in=rounds).select_related("battle", "scenario"):
        crews = seated[fixture.pk]
        winners = [crew for crew in crews if (fixture.battle_id, crew.pk) in won]
        matches[fixture.round_id].append(
            Match(fixture, kinds.get(fixture.kind, ""), crews, winners)
        )

    def line(round_: Round) -> RoundSummary:
        paired = [match for match in matches[round_.pk] if match.crews]
        playing = {crew for match in paired for crew in match.crews}
        unseated = [crew for crew in everyone if crew not in playing]
        waiting = [match for match in matches[round_.pk] if not match.crews]
        if waiting and (len(unseated) > 1 or not round_.order):
            return RoundSummary(round_, paired, waiting, [])
        return RoundSummary(round_, paired, [], unseated)

    return [line(round_) for round_ in rounds]


def finale_winners(campaign: Campaign) -> set[object]:
    """The ids of the crews that have won an approved match of the finale."""
    sides = Side.objects.filter(
        battle__campaign=campaign,
        battle__fixture__round__kind=RoundKind.FINALE,
        battle__status=Battle.Status.APPROVED,
        result=Result.WON,
    )
    return set(sides.values_list("crew", flat=True))
