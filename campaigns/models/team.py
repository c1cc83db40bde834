from django.db import models

from campaigns.models.campaign import Campaign


class Team(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=60)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "name"], name="one_team_per_name")
        ]

    def __str__(self) -> str:
        return self.name
