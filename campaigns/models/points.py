from uuid import uuid4

from django.core.validators import MaxLengthValidator
from django.db import models

from accounts.models import User
from campaigns.models.campaign import Campaign
from rosters.models import Crew
from web.limits import between


class Points(models.Model):
    """An award to a crew in one of the campaign's `own_columns`."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="points")
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="+")
    column = models.CharField(max_length=16)
    amount = models.IntegerField(validators=between(-999, 999))
    reason = models.TextField(validators=[MaxLengthValidator(500)])
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-at"]
        verbose_name_plural = "points"

    def __str__(self) -> str:
        return f"{self.amount:+} {self.campaign.own_columns[self.column]}"
