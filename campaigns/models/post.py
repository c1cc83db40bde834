from django.core.validators import MaxLengthValidator
from django.db import models
from django.urls import reverse
from django.utils.safestring import SafeString

from accounts.models import User
from campaigns.models.battle import Side
from campaigns.models.campaign import Campaign, FeedItem
from web.markdown import to_html


class Post(models.Model):
    """Something written in Markdown. `line` is its mention in the feed, which goes when it does."""

    text = models.TextField(validators=[MaxLengthValidator(4000)])
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    edited_at = models.DateTimeField(null=True)
    line = models.OneToOneField(FeedItem, models.SET_NULL, null=True, related_name="%(class)s")

    class Meta:
        abstract = True

    @property
    def html(self) -> SafeString:
        return to_html(self.text)


class Announcement(Post):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="announcements")
    title = models.CharField(max_length=100)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("announcement", args=[self.campaign_id, self.pk])


class Tale(Post):
    """One side's story of a battle."""

    side = models.OneToOneField(Side, models.CASCADE, related_name="tale")

    class Meta:
        ordering = ["side_id"]

    def __str__(self) -> str:
        return f"The story of {self.side.crew}"
