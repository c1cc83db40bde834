"""Telling people things. Both calls write rows in the caller's transaction, and never raise."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet, prefetch_related_objects

from accounts.models import User
from campaigns.core.notices import delivery_queue, inbox
from campaigns.models import Campaign
from campaigns.models.notice import Delivery, Notice, Webhook
from web.prepared import prepared

_is_muted = ContextVar("is_muted", default=False)


class Topic(StrEnum):
    RESULTS = "results"
    DEATHS = "deaths"
    STANDINGS = "standings"
    HOLD_UPS = "hold_ups"
    ANNOUNCEMENTS = "announcements"
    GAZETTE = "gazette"


def notify(
    campaign: Campaign, user_ids: Iterable[int | None], text: str, url: str, answer_url: str = ""
) -> None:
    """Tell some of a campaign's members. A guest's None is passed over."""
    wanted = {user_id for user_id in user_ids if user_id}
    if _is_muted.get() or not wanted:
        return
    users = _members(campaign, list(wanted))
    told = {"campaign": campaign, "text": text, "url": url}
    Notice.objects.bulk_create(Notice(user=user, answer_url=answer_url, **told) for user in users)
    # After the commit: two campaigns that locked the same users in turn could deadlock.
    transaction.on_commit(lambda: inbox.recount(wanted), robust=True)
    if settings.EMAIL_URL and not campaign.is_sample:
        mail = Delivery.Channel.MAIL
        prefetch_related_objects(users, "emailaddress_set")
        if mails := [Delivery(channel=mail, user=u, **told) for u in users if u.takes_mail]:
            Delivery.objects.bulk_create(mails)
            delivery_queue.send(campaign.pk, mail)


@prepared
def _members(campaign: Campaign, user_ids: list[int]) -> QuerySet[User]:
    return User.objects.filter(pk__in=user_ids, memberships__campaign=campaign)


def broadcast(campaign: Campaign, topic: Topic, text: str, url: str) -> None:
    """Tell the campaign's chat, if it has one that wants this topic."""
    if chat_wants(campaign, topic):
        post(campaign, text, url)


def chat_wants(campaign: Campaign, topic: Topic) -> bool:
    if _is_muted.get():
        return False
    return any(topic in topics for topics in _topics(campaign))


@prepared
def _topics(campaign: Campaign) -> QuerySet[Webhook, Any]:
    return Webhook.objects.filter(campaign=campaign).values_list("topics", flat=True)


def post(campaign: Campaign, text: str, url: str) -> Delivery:
    delivery = campaign.deliveries.create(channel=Delivery.Channel.CHAT, text=text, url=url)
    delivery_queue.send(campaign.pk, delivery.channel)
    return delivery


@contextmanager
def muted(campaign: Campaign) -> Iterator[None]:
    """Tell nobody of a new campaign's made-up past, while bots play it."""
    before = _is_muted.set(True)
    try:
        yield
    finally:
        _is_muted.reset(before)
        inbox.discard(campaign.notices.all())  # A worker that ran one of its jobs was not muted.
