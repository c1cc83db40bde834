from datetime import datetime, timedelta
from functools import partial
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from pydantic import TypeAdapter

from accounts.models import User
from rulebooks.models import StoredRulebook, stored
from rules.engine.companion import AnyCompanion, Said, Wanted
from rules.engine.game import AnyGame
from rules.games import all_companions
from rules.site.tabletop import Scene

KEPT_FOR = timedelta(days=30)
LINES = TypeAdapter(list[Said])


class TableQuerySet(models.QuerySet["Table"]):
    def _lapsed(self) -> models.Q:
        idle_since = timezone.now() - KEPT_FOR
        return models.Q(owner=None, is_hosted=False, is_kept=False, used_at__lt=idle_since)

    def expired(self) -> "TableQuerySet":
        return self.filter(self._lapsed())

    def by_link(self) -> "TableQuerySet":
        """Those that anyone with the link may open."""
        return self.filter(is_hosted=False).exclude(self._lapsed())


class Table(models.Model):
    """A game that a companion is running, or a library that one is played with.

    Its id is the secret in its link, unless it `is_hosted` by a campaign, which then says who may
    play. `progress` and `is_over` repeat the state, for lists. A closed table takes no more moves.

    `kit` is the library that a game saves new cards to. A library that holds someone's work
    `is_kept`, with an owner or without. `guest` names the browser whose table this is until it
    signs in.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    kind = models.CharField(max_length=40)
    rulebook = models.ForeignKey(StoredRulebook, models.PROTECT, related_name="+")
    state = models.JSONField()
    version = models.PositiveIntegerField(default=0)
    progress = models.CharField(max_length=80)
    is_over = models.BooleanField(default=False)
    is_closed = models.BooleanField(default=False)
    is_hosted = models.BooleanField(default=False)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="tables")
    guest = models.CharField(max_length=32, blank=True, default="", db_index=True)
    is_kept = models.BooleanField(default=False)
    kit = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    used_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = TableQuerySet.as_manager()

    def __str__(self) -> str:
        return self.companion.name

    def get_absolute_url(self) -> str:
        return reverse("hosted_table" if self.is_hosted else "table", args=[self.pk])

    @property
    def game(self) -> AnyGame:
        return all_companions()[self.kind][0].pinned(partial(stored, self.rulebook_id))

    @property
    def companion(self) -> AnyCompanion:
        return all_companions()[self.kind][1]

    @property
    def expires_at(self) -> datetime | None:
        return None if self.owner_id or self.is_hosted or self.is_kept else self.used_at + KEPT_FOR

    @property
    def is_library(self) -> bool:
        return self.companion is not self.game.companion

    def is_open_to(self, user: User | None) -> bool:
        """Whether someone with the link may change it. A user's library is theirs alone."""
        return not self.is_library or self.owner_id in (None, user and user.pk)

    def scene(self) -> Scene:
        return Scene(self.game, self.companion, self.state)


class Step(models.Model):
    """One move in a table's log. It stays there when it is undone, and so do its dice.

    While it has a roll `wanted`, the move has not been made, and its `lines` hold the dice so far.
    `before` is the state that undoing it goes back to; only the latest steps keep theirs.
    `version` is the table's once the step was last made, rolled for or undone.
    `saved_as` is the step that it also made in the table's library.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=80)
    about = models.CharField(max_length=80, blank=True)
    version = models.PositiveIntegerField()
    label = models.TextField()
    values = models.JSONField(default=dict)
    lines = models.JSONField(default=list)
    wanted = models.JSONField(null=True)
    before = models.JSONField(null=True)
    is_undone = models.BooleanField(default=False)
    saved_as = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_step_per_number")
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def said(self) -> list[Said]:
        return LINES.validate_python(self.lines)

    @property
    def thrown(self) -> list[Said]:
        return [line for line in self.said if line.faces]

    @property
    def waiting_for(self) -> Wanted | None:
        return Wanted(**self.wanted) if self.wanted and not self.is_undone else None
