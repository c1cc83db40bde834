"""The feed as it is read: each battle's lines together, and the routine folded away."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from campaigns.models import FeedItem

Kind = FeedItem.Kind


@dataclass(frozen=True)
class News:
    """One with no `lead` is a run of bookkeeping. `told` is shown, and `folded` is not."""

    lead: FeedItem | None
    told: list[FeedItem] = field(default_factory=list)
    folded: list[FeedItem] = field(default_factory=list)


def as_news(items: Iterable[FeedItem]) -> list[News]:
    items = list(items)
    results = {each.battle_id: News(each) for each in items if each.kind == Kind.RESULT}
    news: list[News] = []
    for item in items:
        story = results.get(item.battle_id)
        if story and item is story.lead:
            news.append(story)
        elif story and story.lead and item.kind == Kind.HEADLINE:
            story.told.insert(0, item)
        elif story and story.lead and item.pk < story.lead.pk:
            story.folded.insert(0, item)
        elif item.kind != Kind.SUMS:
            news.append(News(item))
        elif news and not news[-1].lead:
            news[-1].folded.append(item)
        else:
            news.append(News(None, folded=[item]))
    return news
