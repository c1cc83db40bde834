from uuid import uuid4

from django.db import models
from django.urls import reverse

from accounts.models import User
from campaigns.models.campaign import Campaign
from rosters.models import Crew, FrozenCrew, Holding
from rules.engine.facts import Result


class Battle(models.Model):
    """A report. Its id is the source of every ledger entry that it causes.

    `stake_holder` held the stake when it was fought over; `stake_taker` has been given it.
    `stake_winner` is the one who is to have it, where several share the win. It `stake_stays`
    where it is if a non-player wins, unless the arbitrator names them.
    A `carried` report does not hold up the cycle that is ending. `wins` are each crew's
    wins from before its round, for a game whose rules read them.
    A forfeit has no sequences. Nor has one that `is_result_only`, which touches no roster at all.
    An approved report stays so while an amendment leaves one of its sides unfinished.
    """

    class Status(models.TextChoices):
        SCHEDULED = "scheduled", "Getting ready"
        REPORTED = "reported", "In progress"
        DISPUTED = "disputed"
        RETURNED = "returned"
        SUBMITTED = "submitted", "Awaiting approval"
        APPROVED = "approved"
        VOID = "void"

    SETTLED = (Status.APPROVED, Status.VOID)

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="battles")
    number = models.PositiveIntegerField()
    cycle_number = models.PositiveIntegerField(null=True)
    carried = models.BooleanField(default=False)
    is_forfeit = models.BooleanField(default=False)
    is_result_only = models.BooleanField(default=False)
    phase = models.CharField(max_length=30, blank=True)
    details = models.JSONField(default=dict)
    wins = models.JSONField(default=dict)
    scenario = models.CharField(max_length=80, blank=True)
    stake = models.ForeignKey(Holding, models.RESTRICT, null=True, related_name="battles")
    stake_holder = models.ForeignKey(Crew, models.RESTRICT, null=True, related_name="+")
    stake_winner = models.ForeignKey(Crew, models.RESTRICT, null=True, related_name="+")
    stake_taker = models.ForeignKey(Crew, models.RESTRICT, null=True, related_name="+")
    stake_stays = models.BooleanField(default=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.REPORTED)
    revision = models.PositiveIntegerField(default=0)
    comment = models.TextField(blank=True)
    log = models.JSONField(default=list)
    reported_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    reported_at = models.DateTimeField(auto_now_add=True)
    submitted_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_battle_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.campaign.game.words.battle.capitalize()} {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.pk])

    @property
    def is_scheduled(self) -> bool:
        return self.status == self.Status.SCHEDULED

    @property
    def has_sequences(self) -> bool:
        return not (self.is_forfeit or self.is_result_only)

    @property
    def is_settled(self) -> bool:
        return self.status in self.SETTLED


class Side(models.Model):
    """A crew's part in a battle. `before` is that crew, frozen when the battle was reported.

    `sheet` is what a companion recorded for it, which fills in its sequence.
    """

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides")
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="sides")
    result = models.CharField(max_length=16, choices=[(r.value, r.title()) for r in Result])
    before = models.ForeignKey(FrozenCrew, models.RESTRICT, related_name="sides")
    sheet = models.JSONField(default=dict)
    confirmed = models.BooleanField(default=False)
    dispute = models.TextField(blank=True)
    finished = models.BooleanField(default=False)
    tallies = models.JSONField(default=dict)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["battle", "crew"], name="one_side_per_crew")]

    def __str__(self) -> str:
        return f"{self.crew} {self.result}"


class Standing(models.Model):
    """What a crew's sides in approved battles come to, so that the standings need not read them.

    `results` are pairs of a battle's number and its result, oldest first.
    """

    crew = models.OneToOneField(Crew, models.CASCADE, primary_key=True, related_name="standing")
    results = models.JSONField(default=list)
    tallies = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"{self.crew} after {len(self.results)} battles"
