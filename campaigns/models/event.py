from typing import Self
from uuid import uuid4

from django.core.validators import MaxLengthValidator
from django.db import models

from campaigns.models.battle import Battle
from campaigns.models.campaign import Campaign


class EventQuerySet(models.QuerySet["CycleEvent"]):
    def during(self, cycle_number: int | None) -> Self:
        return self.filter(models.Q(cycle_number=cycle_number) | models.Q(cycle_number=None))

    def in_force(self, campaign: Campaign) -> Self:
        current = campaign.cycles.filter(closed_at=None).values("number")
        return self.filter(models.Q(cycle_number__in=current) | models.Q(cycle_number=None))

    def around(self, battle: Battle) -> Self:
        """One with no cycle may have come since a settled battle, so is left out of that."""
        if battle.is_scheduled:
            return self.in_force(battle.campaign)
        events = self.during(battle.cycle_number)
        return events.exclude(cycle_number=None) if battle.is_settled else events


class CycleEvent(models.Model):
    """The arbitrator's twist on one cycle. With no cycle, it holds until it is taken down.

    One that `is_battle` lets battles be fought in its cycle, whatever the phase.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events")
    cycle_number = models.PositiveIntegerField(null=True)
    title = models.CharField(max_length=80)
    text = models.TextField(blank=True, validators=[MaxLengthValidator(1000)])
    is_battle = models.BooleanField(default=False)
    at = models.DateTimeField(auto_now_add=True)

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["at"]

    def __str__(self) -> str:
        return self.title
