"""Reading a campaign's chat and deliveries."""

from collections.abc import Iterable, Iterator

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from campaigns.core.access import Actor
from campaigns.models import Campaign
from campaigns.models.notice import Delivery, Webhook

Channel, Status = Delivery.Channel, Delivery.Status

FAILING: dict[str, str] = {
    Channel.CHAT: "Posts to Discord are not getting through",
    Channel.MAIL: "Mail to your players is not getting through",
}


def webhook_of(campaign: Campaign) -> Webhook | None:
    return Webhook.objects.filter(campaign=campaign).first()


def tasks(seats: Iterable[Actor]) -> Iterator[tuple[Campaign, str, str]]:
    """An arbitrator's failing channels, in one query for all their campaigns.

    A channel is failing once a delivery has gone wrong twice or for good, until a later one works.
    """
    campaigns = {actor.campaign.pk: actor.campaign for actor in seats if actor.arbitrates}
    if not campaigns:
        return
    alike = Delivery.objects.filter(campaign=OuterRef("campaign"), channel=OuterRef("channel"))
    failing = Delivery.objects.filter(
        Q(status=Status.FAILED) | Q(status__in=Delivery.UNDER_WAY, tries__gt=1),
        ~Exists(alike.filter(status=Status.SENT, pk__gt=OuterRef("pk"))),
        campaign__in=campaigns,
    )
    for pk, channel in failing.order_by("channel").values_list("campaign", "channel").distinct():
        yield campaigns[pk], FAILING[channel], reverse("outbox", args=[pk])
