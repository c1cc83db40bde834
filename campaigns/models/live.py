from collections.abc import Collection
from uuid import uuid4

from django.db import models
from django.urls import reverse

from accounts.models import User
from campaigns.models.battle import Battle
from campaigns.models.campaign import Campaign
from campaigns.models.challenge import Challenge
from rosters.models import Crew, Holding


class LiveBattleQuerySet(models.QuerySet["LiveBattle"]):
    def open(self) -> "LiveBattleQuerySet":
        return self.filter(status__in=LiveBattle.OPEN)

    def between(self, crews: Collection[Crew]) -> "LiveBattleQuerySet":
        """Those of exactly these crews."""
        shared = models.Count("sides", filter=models.Q(sides__crew__in=crews))
        counted = self.annotate(size=models.Count("sides"), shared=shared)
        return counted.filter(size=len(crews), shared=len(crews))

    def call_off(self) -> None:
        ended = LiveBattle.objects.open().filter(pk__in=self.values("pk"))
        ended.update(status=LiveBattle.Status.CALLED_OFF, version=models.F("version") + 1)


class LiveBattle(models.Model):
    """A battle that is tracked as it is played. It touches no roster: finishing it files a report.

    `battle` is that report or, until then, the one that was set up for its sides to get ready in.
    `rolls` hold the scenario's dice by key, and `size_roll` the D3 that a crew's size may need.
    `details` answer the game's own questions.
    """

    class Status(models.TextChoices):
        PICKING = "picking", "Picking sides"
        PLAYING = "playing", "Live"
        FINISHED = "finished"
        CALLED_OFF = "called_off", "Called off"

    OPEN = (Status.PICKING, Status.PLAYING)

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="live_battles")
    status = models.CharField(max_length=16, choices=Status, default=Status.PICKING)
    challenge = models.ForeignKey(Challenge, models.SET_NULL, null=True, related_name="live")
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="live")
    stake = models.ForeignKey(Holding, models.SET_NULL, null=True, related_name="+")
    details = models.JSONField(default=dict)
    rolls = models.JSONField(default=dict)
    size_roll = models.PositiveSmallIntegerField(choices=[(n, str(n)) for n in (1, 2, 3)])
    version = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(auto_now_add=True)

    objects = LiveBattleQuerySet.as_manager()

    class Meta:
        ordering = ["started_at"]

    def __str__(self) -> str:
        teams: dict[int, list[str]] = {}
        for side in self.seats:
            teams.setdefault(side.team, []).append(side.crew.name)
        return " against ".join(map(" and ".join, teams.values()))

    def get_absolute_url(self) -> str:
        return reverse("live", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def seats(self) -> "list[LiveSide]":
        return list(self.sides.select_related("crew").defer("force"))

    @property
    def crews(self) -> list[Crew]:
        return [side.crew for side in self.seats]


class LiveSide(models.Model):
    """A crew's part in it. The first attacks, and allies have the same `team`.

    With `picks`, which only its player sees, it is ready. `force` is who then took the field.
    """

    live = models.ForeignKey(LiveBattle, models.CASCADE, related_name="sides")
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="live_sides")
    team = models.PositiveSmallIntegerField()
    picks = models.JSONField(null=True)
    force = models.JSONField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["live", "crew"], name="one_live_side_each")]

    def __str__(self) -> str:
        return str(self.crew)


class LiveEvent(models.Model):
    """One tap, under the id that its phone gave it. It is never changed or removed."""

    live = models.ForeignKey(LiveBattle, models.CASCADE, related_name="events")
    key = models.UUIDField()
    said = models.JSONField()
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["live", "key"], name="each_event_once")]

    def __str__(self) -> str:
        return str(self.key)
