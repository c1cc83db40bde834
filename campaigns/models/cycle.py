from django.db import models

from campaigns.models.campaign import Campaign
from rosters.models import Crew


class Cycle(models.Model):
    """`deadline` ends an open cycle, and applies defaults to an ending one.

    `opening` holds each crew's totals as the cycle began, for the chart and the order of
    challenges. `passed` are the crews that let their turn to challenge go by.
    One that closed without having ended was played before the campaign moved in.
    """

    class Status(models.TextChoices):
        OPEN = "open"
        ENDING = "ending"
        CLOSED = "closed"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="cycles")
    number = models.PositiveIntegerField()
    phase = models.CharField(max_length=30)
    phase_name = models.CharField(max_length=60)
    has_battles = models.BooleanField()
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    deadline = models.DateTimeField(null=True, db_index=True)
    ended_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)
    opening = models.JSONField(default=dict)
    passed = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_cycle_per_number"),
            models.UniqueConstraint(
                fields=["campaign"], condition=~models.Q(status="closed"), name="one_current_cycle"
            ),
        ]

    def __str__(self) -> str:
        return f"Cycle {self.number}"


class Turn(models.Model):
    """One crew's way through the end of a cycle. No turn waits for another."""

    class Stage(models.TextChoices):
        ACTIONS = "actions", "Choosing actions"
        INCOME = "income", "Collecting income"
        UPDATE = "update", "Updating the roster"
        DONE = "done"

    cycle = models.ForeignKey(Cycle, models.CASCADE, related_name="turns")
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="turns")
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.ACTIONS)
    begun = models.BooleanField(default=False)
    on_defaults = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["cycle", "crew"], name="one_turn_per_cycle")]

    def __str__(self) -> str:
        return f"{self.crew}, {self.cycle}"


class Job(models.Model):
    """Background work: a row first and a message second. `kind` is the first that it plays."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=16)
    queued_at = models.DateTimeField(auto_now_add=True)
    done_at = models.DateTimeField(null=True, db_index=True)
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["turn", "kind"], name="one_job_per_kind")]

    def __str__(self) -> str:
        return f"{self.kind} for {self.turn}"
