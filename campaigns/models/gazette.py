from django.core.validators import MaxLengthValidator
from django.db import models

from campaigns.models.campaign import Campaign


class Rewrite(models.Model):
    """The arbitrator's words for one `story` of an `edition` of the gazette, or that it `is_cut`.

    A story's key names the facts that it tells, so a correction that changes those drops this too.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rewrites")
    edition = models.SlugField(max_length=20, db_index=False)
    story = models.CharField(max_length=500)
    headline = models.CharField(max_length=300, blank=True)
    text = models.TextField(blank=True, validators=[MaxLengthValidator(2000)])
    is_cut = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "edition", "story"], name="one_rewrite_each"
            )
        ]

    def __str__(self) -> str:
        return self.headline or self.story
