"""What a campaign's front page shows of its news."""

from django.db.models import Case, Q, Subquery, When

from campaigns.models import Campaign, FeedItem
from campaigns.models.post import Announcement


def latest_news(campaign: Campaign, count: int) -> tuple[Announcement | None, list[FeedItem]]:
    """The latest announcement, however old, and the feed's latest lines, in one query."""
    pinned = Subquery(campaign.announcements.values("line")[:1])
    latest = campaign.feed.values("pk")[:count]
    items = FeedItem.objects.filter(Q(pk=pinned) | Q(pk__in=latest))
    items = items.select_related("announcement__by")
    found = list(items.order_by(Case(When(pk=pinned, then=0), default=1), "-pk"))
    announcement = getattr(found[0], "announcement", None) if found else None
    return announcement, sorted(found, key=lambda item: -item.pk)[:count]
