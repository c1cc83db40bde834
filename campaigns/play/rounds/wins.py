"""The wins that set a draft's order and what a game gives to those who are behind."""

from collections import Counter
from collections.abc import Collection

from django.db.models import QuerySet

from campaigns.models import Battle, Campaign, Round, Side
from rosters.models import Crew
from rules.engine.facts import Result

Status = Battle.Status


def winning_sides(campaign: Campaign, before: Round | None) -> QuerySet[Side]:
    """Every win that nobody disputes, leaving out those of round `before` and later.

    A win counts from when it is reported: on a club night the next game starts before approval.
    """
    won = Side.objects.filter(battle__campaign=campaign, result=Result.WON)
    won = won.exclude(battle__status__in=[Status.DISPUTED, Status.VOID])
    return won.exclude(battle__fixture__round__number__gte=before.number) if before else won


def wins_before(campaign: Campaign, round_: Round | None) -> dict[str, int]:
    """How many `winning_sides` each crew has."""
    return dict(Counter(map(str, winning_sides(campaign, round_).values_list("crew", flat=True))))


def doubts(campaign: Campaign, before: Round | None, crews: Collection[Crew]) -> list[str]:
    """The reports that could yet change these crews' wins, in words."""
    battles = campaign.battles.filter(sides__crew__in=crews, sides__result=Result.WON)
    battles = battles.exclude(status__in=Battle.SETTLED).distinct()
    if before:
        battles = battles.exclude(fixture__round__number__gte=before.number)
    return [
        f"The win in {str(battle).lower()} is disputed, so it is not counted for now."
        if battle.status == Status.DISPUTED
        else f"The win in {str(battle).lower()} is counted, though it is not approved yet."
        for battle in battles.order_by("number")
    ]
