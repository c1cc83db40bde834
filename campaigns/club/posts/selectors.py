"""What a campaign's front page shows of its news."""

from django.db.models import Case, Q, QuerySet, Subquery, When

from campaigns.models import Campaign, FeedItem
from campaigns.models.post import Announcement
from web.prepared import prepared

LATEST_NEWS = 8


def latest_news(campaign: Campaign) -> tuple[Announcement | None, list[FeedItem]]:
    """The latest announcement, however old, and the feed's latest lines, in one query."""
    found = _pinned_and_latest(campaign)
    announcement = getattr(found[0], "announcement", None) if found else None
    return announcement, sorted(found, key=lambda item: -item.pk)[:LATEST_NEWS]


@prepared
def _pinned_and_latest(campaign: Campaign) -> QuerySet[FeedItem]:
    pinned = Subquery(Announcement.objects.filter(campaign=campaign).values("line")[:1])
    latest = FeedItem.objects.filter(campaign=campaign).values("pk")[:LATEST_NEWS]
    items = FeedItem.objects.filter(Q(pk=pinned) | Q(pk__in=latest))
    items = items.select_related("announcement__by")
    return items.order_by(Case(When(pk=pinned, then=0), default=1), "-pk")
