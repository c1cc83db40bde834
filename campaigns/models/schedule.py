from django.core.validators import MaxLengthValidator
from django.db import models
from django.urls import reverse

from accounts.models import User
from campaigns.models.battle import Battle
from campaigns.models.campaign import Campaign
from rosters.models import Crew
from rules.engine.facts import RoundKind


class Plan(models.Model):
    """A schedule in the making.

    `blocks` are the ordinary games each player has before each Special round, or in all if the
    game has none. `picks` give the id of the proposal chosen for each slot of a Special round.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="plan")
    blocks = models.JSONField(default=list)
    head_to_head = models.BooleanField(default=False)
    picks = models.JSONField(default=dict)
    version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"The plan for {self.campaign}"


class Proposal(models.Model):
    """A scenario that may be picked for a Special round. The game's own have no proposer."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="proposals")
    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=40)
    text = models.TextField(blank=True, validators=[MaxLengthValidator(1000)])
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "name"], name="one_proposal_per_name")
        ]

    def __str__(self) -> str:
        return self.name


class Round(models.Model):
    """Opening a Special round's draft makes its one `draw`, and sets its `order` by the `wins`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=[(k.value, k.title()) for k in RoundKind])
    version = models.PositiveIntegerField(default=0)
    wins = models.JSONField(default=dict)
    draw = models.JSONField(default=list)
    order = models.JSONField(default=list)
    picker = models.ForeignKey(Crew, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_round_per_number")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.campaign_id, self.number])

    @property
    def is_drafted(self) -> bool:
        """Whether its pairings come from a draft rather than the round robin."""
        return self.kind != RoundKind.ORDINARY


class Fixture(models.Model):
    """A match in a round. In a Special round it waits with no crews until it is picked."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="fixtures")
    kind = models.CharField(max_length=40, blank=True)
    scenario = models.ForeignKey(Proposal, models.RESTRICT, null=True, related_name="fixtures")
    pick_number = models.PositiveIntegerField(null=True)
    battle = models.OneToOneField(Battle, models.SET_NULL, null=True, related_name="fixture")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"A match in {self.round}"


class Pairing(models.Model):
    """A crew's seat in a fixture. A crew with none in a round has a bye."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="pairings")
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="pairings")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["round", "crew"], name="one_seat_per_round")]

    def __str__(self) -> str:
        return f"{self.crew} in {self.round}"
