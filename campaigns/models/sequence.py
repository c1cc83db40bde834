from uuid import uuid4

from django.db import models
from django.urls import reverse

from campaigns.models.battle import Battle
from campaigns.models.campaign import Campaign, HouseRules
from campaigns.models.cycle import Turn
from rosters.models import Crew, Entry, FrozenCrew
from rules.engine.changes import CHANGES, Change
from rules.engine.rulebook import Rulebook
from rules.engine.script import Script
from rules.site.extras import extended


class Sequence(models.Model):
    """One crew's answers to one of the game's scripts.

    It pins the `house_rules`, with their rulebook, and the campaign's `library` as it began.
    A founding keeps the roster that it imports in `arrival`.
    `requests` are the rules that its player has asked the arbitrator to waive.
    `on_conflict` is how the amendment that reopened it settles later play.
    Once finished it keeps its `start`, `transcript` and ledger `entry`, so history needs no replay.
    A correction may play it again: its changes are then `revised`, and `answered_for` is its first
    start. One that `is_kept` is as a ruling left it, and not as a replay would give it.
    A reopened one replays against that `start`; a shelved one waits for its player to take it up.
    """

    class Kind(models.TextChoices):
        FOUNDING = "founding"
        PREPARING = "preparing"
        BATTLE = "battle"
        ACTIONS = "actions"
        INCOME = "income"
        RANKS = "ranks"
        UPDATE = "update"
        SPENDING = "spending"
        SHOPPING = "shopping"

    class Status(models.TextChoices):
        OPEN = "open"
        SHELVED = "shelved"
        FINISHED = "finished"
        REOPENED = "reopened"
        CANCELLED = "cancelled"

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sequences")
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="sequences")
    kind = models.CharField(max_length=16, choices=Kind)
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="sequences")
    turn = models.ForeignKey(Turn, models.CASCADE, null=True, related_name="sequences")
    house_rules = models.ForeignKey(HouseRules, models.PROTECT, related_name="+")
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    library = models.JSONField(default=list)
    arrival = models.JSONField(null=True)
    version = models.PositiveIntegerField(default=0)

    answers = models.JSONField(default=dict)
    rolls = models.JSONField(default=list)
    amendments = models.JSONField(default=list)
    allowances = models.JSONField(default=list)
    requests = models.JSONField(default=list)
    on_conflict = models.CharField(max_length=16, blank=True)
    finished_at = models.DateTimeField(null=True)
    transcript = models.JSONField(default=list)

    start = models.ForeignKey(FrozenCrew, models.RESTRICT, null=True, related_name="starts")
    answered_for = models.ForeignKey(FrozenCrew, models.RESTRICT, null=True, related_name="answers")
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    revised = models.JSONField(null=True)
    is_kept = models.BooleanField(default=False)
    sent = models.JSONField(default=dict)
    tallies = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["crew"], condition=models.Q(status="open"), name="one_open_sequence"
            ),
            models.UniqueConstraint(fields=["battle", "crew", "kind"], name="one_of_each_per_side"),
            models.UniqueConstraint(fields=["turn", "kind"], name="one_of_each_per_turn"),
        ]
        indexes = [models.Index(fields=["crew", "status"], name="sequences_by_status")]

    def __str__(self) -> str:
        return self.script.title

    def get_absolute_url(self) -> str:
        return reverse("sequence", args=[self.pk])

    @property
    def allowed(self) -> list[str]:
        """The codes of the rules that the arbitrator has waived for it."""
        return [each["code"] for each in self.allowances]

    @property
    def changes(self) -> list[Change]:
        """What it has done to its own crew."""
        if self.revised is not None:
            return CHANGES.validate_python(self.revised)
        return CHANGES.validate_python(self.entry.changes) if self.entry else []

    @property
    def takes_answers(self) -> bool:
        return self.status in (self.Status.OPEN, self.Status.REOPENED)

    @property
    def script(self) -> Script:
        game = self.campaign.game
        scripts = {self.Kind.FOUNDING: game.founding, self.Kind.BATTLE: game.after_battle}
        if game.meeting:
            scripts[self.Kind.PREPARING] = game.meeting.preparing
        if game.season and game.season.allowance:
            scripts[self.Kind.SPENDING] = game.season.allowance.spending
        if game.season and game.season.shop:
            scripts[self.Kind.SHOPPING] = game.season.shop.script
        script: Script = scripts.get(self.Kind(self.kind)) or getattr(game.season, self.kind)
        return script

    @property
    def rulebook(self) -> Rulebook:
        return self.campaign.rulebook_under(self.house_rules)

    @property
    def steps(self) -> tuple[str, ...]:
        return extended(self.script, self.kind, self.rulebook).steps
