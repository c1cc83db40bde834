from collections.abc import Iterator
from datetime import datetime
from functools import partial
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse

from accounts.models import User
from rosters.models import Crew, new_code
from rulebooks.models import StoredRulebook, stored
from rules.engine.game import AnyGame
from rules.engine.rulebook import Rulebook
from rules.games import all_games
from rules.site.sites import HEIGHT, LEAST_HEIGHT, MOST_HEIGHT
from web.limits import between
from web.time_zones import check_time_zone

MOST_DAYS, GREATEST_SEED = 90, 10**9


class Role(models.TextChoices):
    ARBITRATOR = "arbitrator"
    DEPUTY = "deputy"
    PLAYER = "player"
    SPECTATOR = "spectator"


class HouseRules(models.Model):
    """One version of what a campaign lays over a version of the rulebook. It never changes."""

    rulebook = models.ForeignKey(StoredRulebook, models.PROTECT, related_name="+")
    overlay = models.JSONField(default=dict)
    version = models.PositiveIntegerField(default=1)
    previous = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "house rules"

    def __str__(self) -> str:
        return f"House rules, version {self.version}"

    def and_earlier(self) -> Iterator["HouseRules"]:
        """Newest first, each read only when it is reached."""
        rules: HouseRules | None = self
        while rules:
            yield rules
            rules = rules.previous


class Approval(models.TextChoices):
    ARBITRATOR = "arbitrator", "The arbitrator approves each report"
    OPPONENT = "opponent", "Every side finishing its sequence is enough"
    DELAY = "delay", "A finished report is approved after a delay, unless the arbitrator acts"


class Campaign(models.Model):
    """Empty `columns` and `ranking` leave the standings as the game has them.

    `catch_up` is what a late joiner is given for each game that the others have played.
    `own_columns` name the arbitrator's own measures, by key.
    `cycles_ahead` are the rest of the season once it is edited by hand; until then, null.
    With a `map_seed` it has a map. If `stakes_adjoin`, a challenge is for a neighbouring region.
    `version` rises with each change, so that a page that waits can tell when it is stale.
    `edition` is new with each, and never comes again, even after a rollback or a restore.
    `told_of_rulebook` is the digest of the last new rulebook that its arbitrators were told of.
    One that `is_workshop` is hidden, and holds one crew that is built outside any campaign.
    One that is `importing_since` some time is not whole yet, and has no members.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=80)
    game_key = models.CharField(max_length=40)
    house_rules = models.ForeignKey(HouseRules, models.PROTECT, related_name="+")
    creator = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    time_zone = models.CharField(max_length=64, default="UTC", validators=[check_time_zone])
    is_public = models.BooleanField(default=False)
    is_sample = models.BooleanField(default=False)
    is_workshop = models.BooleanField(default=False)
    is_scheduled = models.BooleanField(default=False)
    cycle_days = models.PositiveSmallIntegerField(null=True, validators=between(1, MOST_DAYS))
    grace_days = models.PositiveSmallIntegerField(null=True, validators=between(1, MOST_DAYS))
    approval = models.CharField(max_length=16, choices=Approval, default=Approval.ARBITRATOR)
    approval_hours = models.PositiveSmallIntegerField(default=48, validators=between(1, 24 * 30))
    catch_up = models.PositiveIntegerField(default=0, validators=between(0, 1000))
    columns = models.JSONField(default=list)
    ranking = models.JSONField(default=list)
    own_columns = models.JSONField(default=dict)
    cycles_ahead = models.JSONField(null=True)
    map_seed = models.PositiveIntegerField(null=True, validators=between(0, GREATEST_SEED))
    map_height = models.PositiveSmallIntegerField(
        default=HEIGHT, validators=between(LEAST_HEIGHT, MOST_HEIGHT)
    )
    stakes_adjoin = models.BooleanField(default=False)
    previous_season = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)
    version = models.PositiveBigIntegerField(default=0)
    edition = models.UUIDField(default=uuid4)
    reminded_at = models.DateTimeField(null=True)
    told_of_rulebook = models.CharField(max_length=64, blank=True, default="")
    importing_since = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("my_crews") if self.is_workshop else reverse("campaign", args=[self.pk])

    @property
    def game(self) -> AnyGame:
        """Pinned to the rulebook that the campaign plays by."""
        return all_games()[self.game_key].pinned(lambda: stored(self.house_rules.rulebook_id))

    @property
    def rulebook(self) -> Rulebook:
        return self.rulebook_under(self.house_rules)

    @property
    def has_map(self) -> bool:
        return self.map_seed is not None or self.game.scoring.map is not None

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.time_zone))

    def game_under(self, rules: HouseRules) -> AnyGame:
        return all_games()[self.game_key].pinned(partial(stored, rules.rulebook_id))

    def rulebook_under(self, rules: HouseRules) -> Rulebook:
        book: Rulebook = self.game_under(rules).rulebook(rules.overlay)
        return book


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)
    calendar_code = models.CharField(max_length=32, unique=True, default=new_code)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_role_per_member"),
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(role=Role.ARBITRATOR), name="one_arbitrator"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} ({self.role})"


class Invite(models.Model):
    """A link that lets anyone join in a role, until it is deleted."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    role = models.CharField(max_length=16, choices=Role)
    code = models.CharField(max_length=32, unique=True, default=new_code)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "role"], name="one_invite_per_role")
        ]

    def __str__(self) -> str:
        return f"Join {self.campaign} as a {self.role}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.code])


class FeedItem(models.Model):
    """A line in a campaign's feed. It is `by` whoever did it; a headline has its `sequence`."""

    class Kind(models.TextChoices):
        NEWS = "news"
        RESULT = "result"
        HEADLINE = "headline"
        SUMS = "sums", "A change to a roster's figures"
        HANDED_BACK = "handed back", "A player gave up a crew"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="feed")
    crew = models.ForeignKey(Crew, models.CASCADE, null=True, related_name="+")
    battle = models.ForeignKey("Battle", models.CASCADE, null=True, related_name="feed")
    sequence = models.ForeignKey("Sequence", models.CASCADE, null=True, related_name="feed")
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.NEWS)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def url(self) -> str:
        if self.battle_id:
            return reverse("battle", args=[self.battle_id])
        return reverse("crew", args=[self.crew_id]) if self.crew_id else ""
