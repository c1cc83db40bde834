"""The arbitrator's edits to the gazette, and sending it to the chat."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import timezone

from campaigns.club.gazette.editions import EDITORIAL, edition_of, editions_of
from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.core.notices import outbox
from campaigns.core.notices.outbox import Topic
from campaigns.models import Campaign, Webhook
from rules.engine.refusal import Conflict

logger = logging.getLogger(__name__)
STORIES_POSTED = 3


@dataclass(frozen=True)
class Edit:
    """With no words, or the gazette's own, a story is left to the gazette."""

    story: str
    headline: str = ""
    text: str = ""
    is_cut: bool = False


def edit(actor: Actor, key: str, edits: Iterable[Edit]) -> None:
    campaign = actor.campaign
    with locked(campaign):
        written = {
            each.key: (each.headline, each.text) for each in edition_of(campaign, key).as_written
        }
        written[EDITORIAL] = ("", "")
        for each in edits:
            if each.story not in written:
                raise Conflict("A story has changed since, as its report has. Look at it again.")
            pairs = zip((each.headline, each.text), written[each.story], strict=True)
            headline, text = ("" if own == usual else own for own, usual in pairs)
            campaign.rewrites.filter(edition=key, story=each.story).delete()
            if headline or text or each.is_cut:
                campaign.rewrites.create(
                    edition=key, story=each.story, headline=headline, text=text, is_cut=each.is_cut
                )


def post_new() -> None:
    """An edition becomes final by a change to its campaign, or as a week ends."""
    for webhook in Webhook.objects.select_related("campaign__house_rules"):
        campaign = webhook.campaign
        stamp = f"{campaign.version} {campaign.local(timezone.now()):%W}"
        if Topic.GAZETTE in webhook.topics and webhook.gazette_checked != stamp:
            Webhook.objects.filter(pk=webhook.pk).update(gazette_checked=stamp)
            try:
                _post_latest(campaign, webhook)
            except Exception:
                logger.exception("The gazette of %s was not posted.", campaign)


def _post_latest(campaign: Campaign, webhook: Webhook) -> None:
    """Each edition once, and never one that is older than the last to go."""
    editions = editions_of(campaign)
    keys = [each.period.key for each in editions]
    newer = (
        editions[: keys.index(webhook.gazette_posted)]
        if webhook.gazette_posted in keys
        else editions
    )
    if edition := next((each for each in newer if each.is_final), None):
        lines = [f"{campaign.game.mood.paper}, {edition.period.title}"]
        lines += (
            f"{each.headline.upper()}\n{each.text}" for each in edition.stories[:STORIES_POSTED]
        )
        with locked(campaign, quietly=True):
            unposted = Webhook.objects.filter(pk=webhook.pk, gazette_posted=webhook.gazette_posted)
            if unposted.update(gazette_posted=edition.period.key):
                outbox.post(campaign, "\n\n".join(lines), edition.get_absolute_url())
