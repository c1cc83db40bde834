from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import dateformat

from campaigns.models.battle import Battle
from campaigns.models.campaign import Campaign
from rosters.models import Crew


class Night(models.Model):
    """A club night. Each time that it is paired again after a game, it has a new `sitting`.

    `version` rises when its tables change. `asked_at` is when people were last asked to come.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="nights")
    starts_at = models.DateTimeField(db_index=True)
    place = models.CharField(max_length=80, blank=True)
    sitting = models.PositiveIntegerField(default=1)
    version = models.PositiveIntegerField(default=0)
    asked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["starts_at"]

    def __str__(self) -> str:
        return dateformat.format(self.campaign.local(self.starts_at), "l j F, H:i")

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.pk])


class Attendance(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="attendance")
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="attendance")
    is_coming = models.BooleanField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["night", "crew"], name="one_answer_per_night")
        ]

    def __str__(self) -> str:
        return f"{self.crew} {'coming' if self.is_coming else 'away'}"


class Seat(models.Model):
    """A crew's place in one sitting of a night. With no `table`, it has a bye."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="seats")
    sitting = models.PositiveIntegerField()
    table = models.PositiveIntegerField(null=True)
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="seats")
    battle = models.ForeignKey(Battle, models.SET_NULL, null=True, related_name="seats")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["night", "sitting", "crew"], name="one_seat_per_sitting"
            )
        ]

    def __str__(self) -> str:
        return f"{self.crew} at table {self.table}"
