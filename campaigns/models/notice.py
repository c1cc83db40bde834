from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from accounts.models import User
from campaigns.models.campaign import Campaign


class Notice(models.Model):
    """Something that one user has been told. `url` is a path on this site.

    One that asks a question has an `answer_url`, which takes a yes or a no.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notices")
    text = models.TextField()
    url = models.TextField()
    answer_url = models.TextField(blank=True, default="")
    at = models.DateTimeField(auto_now_add=True, db_index=True)
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text


class Webhook(models.Model):
    """A campaign's chat. Whoever knows `address` can post there, so only its `hint` is shown.

    `quiet_until` is the end of a rate limit. `is_gone` marks an address that must not be tried.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    address = models.TextField()
    topics = models.JSONField(default=list)
    is_gone = models.BooleanField(default=False)
    quiet_until = models.DateTimeField(default=timezone.now)
    standings_posted = models.TextField(blank=True)
    gazette_posted = models.CharField(max_length=20, blank=True, default="")
    gazette_checked = models.CharField(max_length=40, blank=True, default="")
    standings_checked_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.hint

    @property
    def hint(self) -> str:
        return f"{urlsplit(self.address).hostname}/…{urlsplit(self.address).path[-4:]}"


class Delivery(models.Model):
    """A mail to `user`, or a post to the chat: a row first and a message second.

    `due_at` is the next try. While it is being sent, it is when the sender is given up for dead.
    """

    class Channel(models.TextChoices):
        CHAT = "chat"
        MAIL = "mail"

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENDING = "sending"
        SENT = "sent"
        FAILED = "failed"

    UNDER_WAY = (Status.WAITING, Status.SENDING)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="deliveries")
    channel = models.CharField(max_length=4, choices=Channel)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    text = models.TextField()
    url = models.TextField()
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["status", "due_at"], name="deliveries_due")]
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"Delivery {self.pk} by {self.channel}"

    @property
    def can_be_retried(self) -> bool:
        return bool(self.error) and self.status in (self.Status.WAITING, self.Status.FAILED)
