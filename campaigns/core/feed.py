"""Spreading news: in a campaign's feed, and to the people whom it concerns."""

from collections.abc import Iterable

from django.urls import reverse

from accounts.models import User
from campaigns.core.access import Actor
from campaigns.core.notices.outbox import Topic, broadcast, notify
from campaigns.models import Battle, Campaign, FeedItem, Role, Sequence, Side
from rosters.freezing import thaw
from rosters.models import Crew
from rules.engine.changes import Edit
from rules.engine.crew import FighterStatus
from rules.site.transcripts import headlines_in


def announce(
    campaign: Campaign,
    text: str,
    *,
    by: User | None = None,
    kind: FeedItem.Kind = FeedItem.Kind.NEWS,
    crew: Crew | None = None,
    battle: Battle | None = None,
) -> None:
    campaign.feed.create(text=text, by=by, kind=kind, crew=crew, battle=battle)


def announce_deed(actor: Actor, deed: str, crew: Crew | None = None) -> str:
    """Put in the feed what somebody did, after their name. Returns the line."""
    announce(actor.campaign, news := f"{actor.name} {deed}", by=actor.user, crew=crew)
    return news


def headline_item(sequence: Sequence, text: str) -> FeedItem:
    return FeedItem(
        campaign_id=sequence.campaign_id,
        crew_id=sequence.crew_id,
        battle_id=sequence.battle_id,
        sequence=sequence,
        kind=FeedItem.Kind.HEADLINE,
        text=text,
    )


def announce_headlines(campaign: Campaign, sequences: Iterable[Sequence]) -> None:
    sequences = list(sequences)
    FeedItem.objects.bulk_create(
        headline_item(each, text) for each in sequences for text in headlines_in(each.transcript)
    )
    for each in sequences:
        if dead := _dead_of(each):
            news = f"{each.crew.name} lost {', '.join(dead)}."
            broadcast(campaign, Topic.DEATHS, news, each.crew.get_absolute_url())


def season_ended(
    campaign: Campaign, news: str = "The season is over.", *, by: User | None = None
) -> None:
    """However a season ends, everyone hears of it and is pointed to its awards."""
    tell_everyone(campaign, news, reverse("awards", args=[campaign.pk]), by=by)


def tell_everyone(
    campaign: Campaign,
    news: str,
    url: str,
    *,
    by: User | None = None,
    topic: Topic = Topic.STANDINGS,
) -> None:
    """In the feed, in the chat, and to every member but the one who did it."""
    announce(campaign, news, by=by)
    notify(campaign, campaign.members.exclude(user=by).values_list("user", flat=True), news, url)
    broadcast(campaign, topic, news, url)


def tell_officials(actor: Actor, text: str, url: str) -> None:
    officials = actor.campaign.members.filter(role__in=[Role.ARBITRATOR, Role.DEPUTY])
    notify(
        actor.campaign, officials.exclude(user=actor.user).values_list("user", flat=True), text, url
    )


def tell_players(actor: Actor, sides: Iterable[Side], text: str, url: str) -> None:
    """Tell each side's player, but not the one who did it."""
    tell_owners(actor, [side.crew for side in sides], text, url)


def tell_owners(actor: Actor, crews: Iterable[Crew], text: str, url: str) -> None:
    """Tell each crew's player, but not the one who did it."""
    notify(actor.campaign, [crew.owner_id for crew in crews if not actor.owns(crew)], text, url)


def _dead_of(sequence: Sequence) -> list[str]:
    edits = (each for each in sequence.changes if isinstance(each, Edit))
    dead = [
        each.subject for each in edits if (each.field, each.new) == ("status", FighterStatus.DEAD)
    ]
    fighters = thaw(sequence.start).fighters if dead and sequence.start else {}
    return [fighters[key].name for key in dead if key in fighters]
