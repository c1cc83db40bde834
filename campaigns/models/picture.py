from uuid import uuid4

from django.core.validators import MaxLengthValidator
from django.db import models
from django.urls import reverse

from accounts.models import User
from campaigns.models.battle import Side
from campaigns.models.campaign import Campaign
from rosters.models import Crew, Fighter
from web.limits import between

LONGEST_SIDE = 2000


class Picture(models.Model):
    """A row is never changed: a new picture has a new id, so a browser may keep what it has.

    `large` and `small` name files by their hashes, and `size` is the bytes of both. A photo has its
    `fighter`, and a story's picture its `side`. A banner with no `crew` is the campaign's.
    """

    class Kind(models.TextChoices):
        PHOTO = "photo"
        BANNER = "banner"
        STORY = "story"
        MAP = "map"

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    kind = models.CharField(max_length=8, choices=Kind)
    crew = models.ForeignKey(Crew, models.CASCADE, null=True, related_name="pictures")
    fighter = models.OneToOneField(Fighter, models.CASCADE, null=True, related_name="photo")
    side = models.ForeignKey(Side, models.CASCADE, null=True, related_name="pictures")
    large = models.CharField(max_length=64)
    small = models.CharField(max_length=64)
    size = models.PositiveIntegerField()
    width = models.PositiveSmallIntegerField(validators=between(1, LONGEST_SIDE))
    height = models.PositiveSmallIntegerField(validators=between(1, LONGEST_SIDE))
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["at"]

    def __str__(self) -> str:
        if self.fighter:
            return f"The photo of {self.fighter}"
        if self.side:
            return f"{self.side.battle}, as {self.crew} saw it"
        if self.kind == self.Kind.MAP:
            return "The map’s picture"
        return f"The banner of {self.crew or self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.pk])

    @property
    def small_url(self) -> str:
        return reverse("small_picture", args=[self.pk])


class Writing(models.Model):
    """Markdown about a crew, or about one of its fighters."""

    crew = models.ForeignKey(Crew, models.CASCADE, related_name="%(class)s_set")
    fighter = models.ForeignKey(Fighter, models.CASCADE, null=True, related_name="+")
    text = models.TextField(validators=[MaxLengthValidator(4000)])

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"About {self.fighter or self.crew}"


class Lore(Writing):
    """For anyone who may see the crew."""

    class Meta:
        verbose_name_plural = "lore"


class Note(Writing):
    """For its `owner` alone, whoever has the crew later."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
