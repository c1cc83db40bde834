"""Sending deliveries. Nothing here opens a transaction, so a slow server holds no lock."""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.core.notices import delivery_queue, discord, mail
from campaigns.core.notices.failures import Gone, Rejected, Throttled, Undelivered, Unreachable
from campaigns.models.notice import Delivery, Webhook

Channel, Status = Delivery.Channel, Delivery.Status

BACK_OFF = tuple(timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 120))
MOST_TRIES = len(BACK_OFF) + 1
CLAIM_LASTS = timedelta(minutes=5)
KEPT_FOR = timedelta(days=30)


def send_next(campaign_id: UUID, channel: str) -> None:
    """Send one, then go to the back of the queue, so that no income job waits for a backlog."""
    delivery = _next(campaign_id, channel)
    if delivery is None or not _claim(delivery):
        return
    if delivery.user and not delivery.user.takes_mail:
        delivery.delete()
    else:
        _attempt(delivery)
    if _next(campaign_id, channel):
        delivery_queue.send(campaign_id, channel)


def requeue_due() -> None:
    for campaign_id, channel in set(_due().values_list("campaign", "channel")):
        delivery_queue.send(campaign_id, channel)


def clear_old() -> None:
    Delivery.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(status__in=Delivery.UNDER_WAY, due_at__lte=timezone.now())


def _next(campaign_id: UUID, channel: str) -> Delivery | None:
    """A mail waits for no other. A chat reads in order, so its posts wait for the oldest."""
    now = timezone.now()
    if channel == Channel.MAIL:
        line = _due()
    else:
        line = Delivery.objects.filter(
            status__in=Delivery.UNDER_WAY, campaign__webhook__quiet_until__lte=now
        )
    line = line.filter(campaign=campaign_id, channel=channel)
    oldest = line.select_related("campaign__webhook", "user").order_by("pk").first()
    return oldest if oldest and oldest.due_at <= now else None


def _claim(delivery: Delivery) -> bool:
    """Of two workers that read the same row, only one finds it unchanged."""
    as_read = Delivery.objects.filter(pk=delivery.pk, status=delivery.status, tries=delivery.tries)
    if delivery.tries >= MOST_TRIES:
        as_read.update(status=Status.FAILED, error="Sending it was interrupted.")
        return False
    delivery.tries += 1
    due_at = timezone.now() + CLAIM_LASTS
    return bool(as_read.update(status=Status.SENDING, tries=delivery.tries, due_at=due_at))


def _attempt(delivery: Delivery) -> None:
    row = Delivery.objects.filter(pk=delivery.pk)
    try:
        if delivery.channel == Channel.MAIL:
            mail.send(delivery)
        else:
            _post(delivery, delivery.campaign.webhook)
    except Undelivered as failure:
        _record(row, delivery.tries, failure)
        if isinstance(failure, Unreachable):
            _fail_due_mail(failure)
    else:
        row.update(status=Status.SENT, error="")


def _post(delivery: Delivery, webhook: Webhook) -> None:
    if webhook.is_gone:
        raise Gone
    link = settings.SITE_URL and settings.SITE_URL + delivery.url
    markdown = discord.content(delivery.campaign.name, delivery.text, link)
    unless_replaced = Webhook.objects.filter(pk=webhook.pk, address=webhook.address)
    try:
        wait = discord.send(webhook.address, markdown)
    except Gone:
        unless_replaced.update(is_gone=True)
        raise
    except Throttled as throttled:
        unless_replaced.update(quiet_until=timezone.now() + throttled.wait)
        raise
    unless_replaced.update(quiet_until=timezone.now() + wait)


def _fail_due_mail(failure: Unreachable) -> None:
    """One timeout counts as a try for every mail that is due, rather than each taking its own."""
    due = _due().filter(channel=Channel.MAIL, status=Status.WAITING)
    due.update(tries=F("tries") + 1)
    for tries in set(due.values_list("tries", flat=True)):
        _record(due.filter(tries=tries), tries, failure)


def _record(rows: QuerySet[Delivery], tries: int, failure: Undelivered) -> None:
    if isinstance(failure, Rejected) or tries >= MOST_TRIES:
        rows.update(status=Status.FAILED, error=str(failure))
    else:
        wait = failure.wait if isinstance(failure, Throttled) else BACK_OFF[tries - 1]
        rows.update(status=Status.WAITING, error=str(failure), due_at=timezone.now() + wait)
