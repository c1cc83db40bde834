"""What a campaign's front page shows of its news."""

from django.db.models import Case, Subquery, When

from campaigns.models import Campaign, FeedItem
from campaigns.models.post import Announcement


def latest_news(campaign: Campaign, count: int) -> tuple[Announcement | None, list[FeedItem]]:
    """The latest announcement, however old, and the feed's latest lines, in one query."""
    pinned = Subquery(campaign.announcements.values("line")[:1])
    items = campaign.feed.select_related("announcement__by")
    found = list(items.order_by(Case(When(pk=pinned, then=0), default=1), "-pk")[: count + 1])
    announcement = getattr(found[0], "announcement", None) if found else None
    return announcement, sorted(found, key=lambda item: -item.pk)[:count]
