from uuid import uuid4

from django.db import models
from django.urls import reverse

from accounts.models import User
from campaigns.models.campaign import Campaign
from rosters.models import Crew
from rules.site.trades import GIVES, Give


class Trade(models.Model):
    """One deal between crews. Its id is the source of every ledger entry that it causes."""

    class Status(models.TextChoices):
        OFFERED = "offered"
        DONE = "done"
        DECLINED = "declined", "Called off"
        VOID = "void"

    # What is given leaves every crew before any of it arrives, so that holdings can be swapped.
    OUT, IN = "trade out", "trade in"

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="trades")
    gives = models.JSONField()
    note = models.CharField(max_length=200, blank=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.OFFERED)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-at"]

    def __str__(self) -> str:
        return " ".join(f"{give.text}." for give in self.lines)

    def get_absolute_url(self) -> str:
        return reverse("trade", args=[self.pk])

    @property
    def lines(self) -> list[Give]:
        return GIVES.validate_python(self.gives)


class Party(models.Model):
    trade = models.ForeignKey(Trade, models.CASCADE, related_name="parties")
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="+")
    has_accepted = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "parties"
        constraints = [models.UniqueConstraint(fields=["trade", "crew"], name="one_party_per_crew")]

    def __str__(self) -> str:
        return self.crew.name
