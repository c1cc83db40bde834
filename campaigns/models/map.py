from django.db import models

from campaigns.models.campaign import Campaign
from rosters.models import Holding
from rules.site.sites import MOST_HEIGHT, WIDTH
from web.limits import between


class Region(models.Model):
    """A place on a campaign's map. Who holds it is the ledger's to say.

    It stands for a `holding`, and has that one's title; or else for one of the game's own `place`s.
    Its `outline` is the points of a polygon, drawn round its `x` and `y`. `neighbours` are keys.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="regions")
    key = models.SlugField(max_length=8, db_index=False)
    holding = models.OneToOneField(Holding, models.CASCADE, null=True, related_name="region")
    place = models.CharField(max_length=60, blank=True)
    title = models.CharField(max_length=30, blank=True)
    x = models.PositiveSmallIntegerField(validators=between(0, WIDTH))
    y = models.PositiveSmallIntegerField(validators=between(0, MOST_HEIGHT))
    outline = models.JSONField(default=list)
    neighbours = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_region_a_key")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return (
            (self.holding.title or self.holding.name) if self.holding else self.title or self.place
        )

    @property
    def type(self) -> str:
        return self.holding.name if self.holding else self.place
