from uuid import uuid4

from django.db import models
from django.urls import reverse

from campaigns.models.battle import Battle
from campaigns.models.campaign import Campaign
from rosters.models import Crew, Entry, Fighter
from web.limits import between


class Bounty(models.Model):
    """A price for beating the `target`, or for taking down one `fighter` of theirs.

    A `claimant` reserves it in the report of a `battle`, and approval makes the `payment`.
    """

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="bounties")
    target = models.ForeignKey(Crew, models.CASCADE, related_name="+")
    fighter = models.ForeignKey(Fighter, models.CASCADE, null=True, related_name="+")
    counter = models.CharField(max_length=40)
    amount = models.PositiveIntegerField(validators=between(1, 9999))
    terms = models.CharField(max_length=200, blank=True)
    battle = models.ForeignKey(Battle, models.RESTRICT, null=True, related_name="bounties")
    claimant = models.ForeignKey(Crew, models.RESTRICT, null=True, related_name="+")
    payment = models.OneToOneField(Entry, models.RESTRICT, null=True, related_name="bounty")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["at"]
        verbose_name_plural = "bounties"

    def __str__(self) -> str:
        price = self.campaign.game.counters[self.counter].counted(self.amount)
        if self.fighter:
            return f"{price} for taking down {self.fighter.name} of {self.target.name}"
        return f"{price} for beating {self.target.name}"

    def get_absolute_url(self) -> str:
        return reverse("bounties", args=[self.campaign_id])

    @property
    def status(self) -> str:
        return "paid" if self.payment_id else "claimed" if self.battle_id else "open"
