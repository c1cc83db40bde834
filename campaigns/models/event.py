from uuid import uuid4

from django.core.validators import MaxLengthValidator
from django.db import models

from campaigns.models.campaign import Campaign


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

    class Meta:
        ordering = ["at"]

    def __str__(self) -> str:
        return self.title
