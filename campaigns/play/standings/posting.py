"""The standings as text, and posting the top of them to the campaign's chat."""

import logging
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from campaigns.core.locking import locked
from campaigns.core.notices import outbox
from campaigns.core.notices.outbox import Topic
from campaigns.models import Campaign
from campaigns.models.notice import Webhook
from campaigns.play.standings.measures import measure_key, measures_in
from campaigns.play.standings.table import Standings, standings

logger = logging.getLogger(__name__)

PLACES = 10
CHECKED_EVERY = timedelta(days=1)


def post_standings(campaign: Campaign) -> None:
    """Post the table, unless nobody has played or it is the same as the last one posted."""
    if not outbox.chat_wants(campaign, Topic.STANDINGS):
        return
    table = standings(campaign)
    text = as_text(campaign, table, PLACES) if any(row.results for row in table.rows) else ""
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


def as_text(campaign: Campaign, table: Standings, places: int | None = None) -> str:
    """Each crew with the figures that rank it, for any chat."""
    measures, rows = measures_in(campaign), table.rows[:places]
    shown = [measures[measure_key(key)] for key in table.layout.ranking]
    lines = ["Final standings" if campaign.finished_at else "Standings"]
    for row in rows:
        figures = ", ".join(f"{measure.label} {row.figures[measure.key]}" for measure in shown)
        lines.append(f"{row.place}. {row.crew.name} ({row.crew.player}): {figures}")
    if more := len(table.rows) - len(rows):
        lines.append(f"and {more} more")
    return "\n".join(lines)
