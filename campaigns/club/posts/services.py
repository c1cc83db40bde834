"""Writing and removing announcements, and each side's story of a battle."""

from django.utils import timezone

from campaigns.core.access import Actor
from campaigns.core.feed import announce
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import Topic, broadcast, notify
from campaigns.core.pictures import services as pictures
from campaigns.models import Battle, FeedItem, Picture, Side
from campaigns.models.post import Announcement, Tale
from campaigns.play.battles.services import side_of
from rosters.models import Crew
from rules.engine.refusal import Conflict


def post_announcement(actor: Actor, title: str, text: str) -> Announcement:
    """Tell everyone. The same words sent twice in a row are posted once."""
    campaign = actor.campaign
    with locked(campaign):
        latest = campaign.announcements.first()
        if latest and (latest.title, latest.text) == (title, text):
            return latest
        news = _news(actor, title)
        posted = campaign.announcements.create(
            title=title,
            text=text,
            by=actor.user,
            line=campaign.feed.create(text=news, by=actor.user),
        )
        others = campaign.members.exclude(user=actor.user).values_list("user", flat=True)
        notify(campaign, others, news, posted.get_absolute_url())
        broadcast(campaign, Topic.ANNOUNCEMENTS, news, posted.get_absolute_url())
        return posted


def edit_announcement(actor: Actor, announcement: Announcement, title: str, text: str) -> None:
    """Nobody is told again."""
    with locked(actor.campaign, announcement):
        if (announcement.title, announcement.text) == (title, text):
            return
        announcement.title, announcement.text = title, text
        announcement.by, announcement.edited_at = actor.user, timezone.now()
        announcement.save()
        FeedItem.objects.filter(pk=announcement.line_id or 0).update(
            text=_news(actor, title), by=actor.user
        )


def delete_announcement(actor: Actor, announcement: Announcement) -> None:
    with locked(actor.campaign, announcement):
        _delete(announcement)


def tell_tale(actor: Actor, battle: Battle, crew: Crew, text: str) -> Tale:
    """Write a side's story, or rewrite it."""
    actor.must_control(crew)
    with locked(actor.campaign, battle):
        side = side_of(battle, crew)
        _check_was_played(battle)
        tale = Tale.objects.filter(side=side).first()
        if tale is None:
            news = f"{actor.name} told the story of {str(battle).lower()} for {crew.name}."
            line = actor.campaign.feed.create(text=news, crew=crew, battle=battle, by=actor.user)
            return Tale.objects.create(side=side, text=text, by=actor.user, line=line)
        if text != tale.text:
            tale.text, tale.by, tale.edited_at = text, actor.user, timezone.now()
            tale.save()
        return tale


def illustrate(actor: Actor, side: Side, raw: bytes) -> Picture:
    """Add a picture to a side's story, which needs no words."""
    _check_was_played(side.battle)
    return pictures.add(actor, pictures.Subject(Picture.Kind.STORY, side.crew, side=side), raw)


def _check_was_played(battle: Battle) -> None:
    if battle.is_scheduled:
        raise Conflict(f"{battle} has no result yet.")
    if battle.status == Battle.Status.VOID:
        raise Conflict(f"{battle} is void.")


def remove_tale(actor: Actor, battle: Battle, crew: Crew) -> None:
    """A player whose story somebody else removes is told so."""
    actor.must_control(crew)
    with locked(actor.campaign, battle):
        tale = Tale.objects.filter(side=side_of(battle, crew)).first()
        if tale is None:
            return
        _delete(tale)
        if crew.owner_id and not actor.owns(crew):
            news = f"{actor.name} removed the story of {str(battle).lower()} by {crew.name}."
            announce(actor.campaign, news, crew=crew, battle=battle, by=actor.user)
            notify(actor.campaign, [crew.owner_id], news, battle.get_absolute_url())


def _news(actor: Actor, title: str) -> str:
    return f"{actor.name} announced: {title}"


def _delete(post: Announcement | Tale) -> None:
    if post.line:
        post.line.delete()
    post.delete()
