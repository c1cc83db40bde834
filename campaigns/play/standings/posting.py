"""The top of the standings, for the campaign's chat."""

import logging
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from campaigns.core.locking import locked
from campaigns.core.notices import outbox
from campaigns.core.notices.outbox import Topic
from campaigns.models import Campaign
from campaigns.models.notice import Webhook
from campaigns.play.standings.table import standings

logger = logging.getLogger(__name__)

PLACES = 10
CHECKED_EVERY = timedelta(days=1)


def post_standings(campaign: Campaign) -> None:
    """Post the table, unless nobody has played or it is the same as the last one posted."""
    if not outbox.chat_wants(campaign, Topic.STANDINGS):
        return
    text = _top_of_table(campaign)
    behind = Webhook.objects.filter(campaign=campaign).exclude(standings_posted=text)
    if text and behind.update(standings_posted=text):
        outbox.post(campaign, text, reverse("standings", args=[campaign.pk]))


def post_changed() -> None:
    """A game with no cycles has no natural moment for the table, so look once a day."""
    due = Webhook.objects.filter(standings_checked_at__lte=timezone.now() - CHECKED_EVERY)
    for webhook in due.select_related("campaign__house_rules"):
        campaign = webhook.campaign
        due.filter(pk=webhook.pk).update(standings_checked_at=timezone.now())
        if campaign.game.season:
            continue
        try:
            with locked(campaign, quietly=True):
                post_standings(campaign)
        except Exception:
            logger.exception("The standings of %s were not posted.", campaign)


def _top_of_table(campaign: Campaign) -> str:
    table = standings(campaign)
    if not any(row.figures["played"] for row in table.rows):
        return ""
    labels = {column.key: column.label for column in table.columns}
    ranking = campaign.ranking or campaign.game.scoring.ranking
    lines = ["Final standings" if campaign.finished_at else "Standings"]
    for row in table.rows[:PLACES]:
        figures = ", ".join(f"{labels[key]} {row.figures[key]}" for key in ranking if key in labels)
        lines.append(f"{row.place}. {row.crew.name} ({row.crew.player}): {figures}")
    if len(table.rows) > PLACES:
        lines.append(f"and {len(table.rows) - PLACES} more")
    return "\n".join(lines)
