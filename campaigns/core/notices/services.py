"""What an arbitrator does with the campaign's chat and its deliveries."""

from collections.abc import Collection

from django.utils import timezone

from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.core.notices import delivery_queue, discord, outbox
from campaigns.core.notices.outbox import Topic
from campaigns.core.notices.selectors import webhook_of
from campaigns.models import Campaign
from campaigns.models.notice import Delivery, Webhook
from rules.engine.refusal import Conflict, Refusal
from web.rates import Rate

Channel, Status = Delivery.Channel, Delivery.Status

SENDS = Rate("tests and retries", 30, "hour")


def set_webhook(actor: Actor, address: str, topics: Collection[str]) -> Webhook:
    """A blank address keeps the one already saved. One that is pasted again is tried again."""
    campaign = actor.campaign
    if address and not discord.is_allowed(address):
        raise Refusal(
            "That is not a Discord webhook's address, which is "
            "https://discord.com/api/webhooks/ followed by a number and a code.",
            field="address",
        )
    with locked(campaign):
        webhook = webhook_of(campaign) or Webhook(campaign=campaign)
        if not address and not webhook.address:
            raise Refusal("Paste the webhook's address.", field="address")
        if address:
            if address != webhook.address:
                webhook.quiet_until = timezone.now()
            webhook.address, webhook.is_gone = address, False
            _hurry(campaign, Channel.CHAT)
        webhook.topics = [topic.value for topic in Topic if topic in topics]
        webhook.save()
    return webhook


def remove_webhook(actor: Actor) -> None:
    campaign = actor.campaign
    with locked(campaign):
        Webhook.objects.filter(campaign=campaign).delete()
        campaign.deliveries.filter(channel=Channel.CHAT).exclude(status=Status.SENT).delete()


def send_test(actor: Actor) -> Delivery:
    campaign = actor.campaign
    with locked(campaign):
        _check_connected(campaign)
        _hurry(campaign, Channel.CHAT)
        text = f"This is a test from {actor.name}. The campaign's news will appear here."
        return outbox.post(campaign, text, campaign.get_absolute_url())


def retry(actor: Actor, delivery: Delivery) -> None:
    """Give a delivery that has gone wrong a fresh set of tries, starting now."""
    campaign = actor.campaign
    with locked(campaign, delivery):
        if not delivery.can_be_retried:
            raise Conflict("That has been sent, or is on its way.")
        if delivery.channel == Channel.CHAT:
            _check_connected(campaign)
        # A sender takes no lock, and may have claimed it since.
        as_read = campaign.deliveries.filter(pk=delivery.pk, status=delivery.status)
        as_read.update(status=Status.WAITING, tries=0, error="")
        _hurry(campaign, delivery.channel)
        delivery.refresh_from_db()


def _check_connected(campaign: Campaign) -> None:
    webhook = webhook_of(campaign)
    if webhook is None or webhook.is_gone:
        raise Conflict("First paste the address of a webhook that works.")


def _hurry(campaign: Campaign, channel: str) -> None:
    """Cut short any back-off. A rate limit is kept on the webhook, and still holds."""
    campaign.deliveries.filter(channel=channel, status=Status.WAITING).update(due_at=timezone.now())
    delivery_queue.send(campaign.pk, channel)
