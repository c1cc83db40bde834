"""Crews and what they have. What the rules can change is written by `ledger.post` alone."""

import secrets
from typing import Any, NoReturn, Self
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse

from rules.engine.crew import IN_PLAY, CrewStatus
from rules.engine.refusal import Conflict
from web.names import Alphabetical

COLOURS = (
    *("Rust", "Teal", "Gold", "Violet", "Moss", "Sky"),
    *("Rose", "Slate", "Ember", "Indigo", "Lime", "Bronze"),
)


def new_code() -> str:
    """The unguessable part of a link."""
    return secrets.token_urlsafe(12)


class CrewQuerySet(models.QuerySet["Crew"]):
    def active(self) -> Self:
        return self.filter(status=CrewStatus.ACTIVE)

    def competing(self) -> Self:
        """Those that the campaign waits for: active, and somebody's."""
        return self.active().filter(is_non_player=False)

    def entered(self) -> Self:
        """Those competing, and those that will once they are founded."""
        return self.filter(status__in=IN_PLAY, is_non_player=False)

    def guests(self) -> Self:
        return self.filter(owner=None, is_non_player=False)

    def unclaimed(self) -> Self:
        """Those that a newcomer may say is theirs."""
        return self.entered().guests().order_by(Alphabetical("name"))


class Crew(models.Model):
    """A crew with no owner is a guest's, which `claim_code` lets them take over.

    One that `is_non_player` is nobody's: nothing waits for it, and nothing ranks it.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="crews")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="crews"
    )
    guest_name = models.CharField(max_length=60, blank=True)
    claim_code = models.CharField(max_length=32, unique=True, default=new_code)
    name = models.CharField(max_length=60)
    faction = models.CharField(max_length=60)
    colour = models.PositiveSmallIntegerField(choices=list(enumerate(COLOURS)))
    predecessor = models.OneToOneField("self", models.SET_NULL, null=True, related_name="successor")
    is_non_player = models.BooleanField(default=False)
    # The id of the crew that this is a later copy of. The first of a line has none.
    lineage = models.UUIDField(null=True, db_index=True)
    team = models.ForeignKey("campaigns.Team", models.SET_NULL, null=True, related_name="crews")
    created_at = models.DateTimeField(auto_now_add=True)

    status = models.CharField(max_length=16, default=CrewStatus.FOUNDING.value)
    counters = models.JSONField(default=dict)
    marks = models.JSONField(default=list)
    totals = models.JSONField(default=dict)
    version = models.PositiveIntegerField(default=0)

    objects = CrewQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "name"], name="one_crew_per_spelling"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("crew", args=[self.pk])

    @property
    def is_active(self) -> bool:
        return self.status == CrewStatus.ACTIVE

    @property
    def is_in_play(self) -> bool:
        return self.status in IN_PLAY

    @property
    def has_roster(self) -> bool:
        """An opponent who is only a name has none, and no faction for a game's rules to read."""
        return bool(self.faction)

    def check_has_roster(self) -> None:
        if not self.has_roster:
            raise Conflict(f"{self.name} are only a name, with no roster.")

    @property
    def is_guests(self) -> bool:
        return self.owner_id is None and not self.is_non_player

    @property
    def player(self) -> str:
        if self.is_non_player:
            return "Non-player"
        return self.owner.username if self.owner else self.guest_name or "Guest"

    @property
    def monogram(self) -> str:
        words = [word for word in self.name.split() if word.lower() not in ("the", "of")]
        initials = [next((c for c in word if c.isalnum()), "") for word in words]
        return "".join(initials)[:2].upper() if len(words) > 1 else "".join(words or self.name)[:2]


class Fighter(models.Model):
    """`struck` means that the hiring was undone. The dead are not struck: see `status`."""

    id = models.UUIDField(primary_key=True)
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="fighters")
    struck = models.BooleanField(default=False)
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=120)
    profile = models.CharField(max_length=120)
    kind = models.CharField(max_length=30)
    status = models.CharField(max_length=16)
    cost = models.IntegerField()
    tags = models.JSONField(default=list)
    stats = models.JSONField(default=dict)
    counters = models.JSONField(default=dict)
    marks = models.JSONField(default=list)
    details = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name


class Item(models.Model):
    """`struck` means sold or lost. With no holder, an item is in the stash."""

    id = models.UUIDField(primary_key=True)
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="items")
    struck = models.BooleanField(default=False)
    holder = models.ForeignKey(Fighter, models.CASCADE, null=True, related_name="items")
    name = models.CharField(max_length=120)
    category = models.CharField(max_length=60, blank=True)
    value = models.IntegerField()
    slots = models.PositiveSmallIntegerField()
    sets = models.JSONField(default=list)
    marks = models.JSONField(default=list)
    details = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name


class Holding(models.Model):
    """Ground. With no holder, it lies unclaimed in the campaign's pool.

    Its `name` is what the rules call its kind, and its `title` is its own.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="holdings")
    holder = models.ForeignKey(Crew, models.CASCADE, null=True, related_name="holdings")
    name = models.CharField(max_length=60)
    title = models.CharField(max_length=30, blank=True, default="")
    fixed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.name} at {self.title}" if self.title else self.name


class Entry(models.Model):
    """One immutable line of the ledger. `source` is an opaque key for whatever caused it.

    `groupings` say which of its changes belong together. `undoes` names what earlier corrections
    settled, and this one drops. `struck` holds the changes that it undid, as they were made.
    """

    crew = models.ForeignKey(Crew, models.CASCADE, related_name="entries")
    source = models.UUIDField(db_index=True)
    revision = models.PositiveIntegerField()
    purpose = models.CharField(max_length=60)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    reason = models.TextField()
    changes = models.JSONField()
    groupings = models.JSONField(default=list)
    undoes = models.JSONField(default=list)
    struck = models.JSONField(default=list)
    totals_before = models.JSONField()
    totals_after = models.JSONField()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(
                fields=["crew", "source", "revision", "purpose"], name="an_entry_posts_once"
            ),
        ]

    def __str__(self) -> str:
        return self.reason

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A ledger entry is never changed. Post its inverse instead.")
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("A ledger entry is never deleted. Post its inverse instead.")


class FrozenCrew(models.Model):
    """A crew at one moment: its first so many `entries`, then any `changes` that a correction made.

    It never changes. The latest also hold the `whole` crew as JSON, which saves reading the ledger.
    """

    crew = models.ForeignKey(Crew, models.CASCADE, related_name="frozen")
    entries = models.PositiveIntegerField()
    name = models.CharField(max_length=60)
    faction = models.CharField(max_length=60)
    changes = models.JSONField(default=list)
    whole = models.TextField(blank=True, default="")

    def __str__(self) -> str:
        return f"{self.name} after {self.entries} entries"
