"""Which of the arbitrator's events apply. One with no cycle holds until it is taken down."""

from django.db.models import Q, QuerySet

from campaigns.models import Battle, Campaign, Cycle, CycleEvent
from web.prepared import prepared


@prepared
def during(campaign: Campaign, cycle_number: int | None) -> QuerySet[CycleEvent]:
    when = Q(cycle_number=cycle_number) | Q(cycle_number=None)
    return CycleEvent.objects.filter(when, campaign=campaign)


@prepared
def in_force(campaign: Campaign) -> QuerySet[CycleEvent]:
    current = Cycle.objects.filter(campaign=campaign, closed_at=None).values("number")
    when = Q(cycle_number__in=current) | Q(cycle_number=None)
    return CycleEvent.objects.filter(when, campaign=campaign)


def around(campaign: Campaign, battle: Battle) -> list[CycleEvent]:
    """One with no cycle may have come since a settled battle, so is left out of that."""
    if battle.is_scheduled:
        return in_force(campaign)
    events = during(campaign, battle.cycle_number)
    return [each for each in events if each.cycle_number or not battle.is_settled]
