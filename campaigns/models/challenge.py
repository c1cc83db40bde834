from uuid import uuid4

from django.db import models
from django.urls import reverse

from campaigns.models.battle import Battle
from campaigns.models.campaign import Campaign
from rosters.models import Crew, Holding


class Challenge(models.Model):
    """One crew's call for a battle with another. Its id is the source of what a forfeit posts.

    `stake_holder` held the stake when it was forfeited. `rolls` hold the scenario's dice by key.
    """

    class Status(models.TextChoices):
        ISSUED = "issued", "Awaiting an answer"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        FORFEITED = "forfeited", "Declined, at a cost"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"
        PLAYED = "played"

    OPEN = (Status.ISSUED, Status.ACCEPTED)

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="challenges")
    cycle_number = models.PositiveIntegerField(null=True)
    challenger = models.ForeignKey(Crew, models.CASCADE, related_name="+")
    challenged = models.ForeignKey(Crew, models.CASCADE, related_name="+")
    stake = models.ForeignKey(Holding, models.SET_NULL, null=True, related_name="challenges")
    stake_holder = models.ForeignKey(Crew, models.RESTRICT, null=True, related_name="+")
    status = models.CharField(max_length=16, choices=Status, default=Status.ISSUED)
    starts_at = models.DateTimeField(null=True)
    rolls = models.JSONField(default=dict)
    battle = models.OneToOneField(Battle, models.SET_NULL, null=True, related_name="+")
    issued_at = models.DateTimeField(auto_now_add=True)
    answered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-issued_at"]

    def __str__(self) -> str:
        over = f" for the {self.stake}" if self.stake else ""
        return f"{self.challenger.name} challenge {self.challenged.name}{over}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.pk])

    @property
    def crews(self) -> tuple[Crew, Crew]:
        return self.challenger, self.challenged

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN
