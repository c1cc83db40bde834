"""Writing and removing announcements, and each side's story of a battle."""

from django.utils import timezone

from campaigns.core.access import Seat
from campaigns.core.feed import announce
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import Topic, broadcast, notify
from campaigns.models import Battle, Story
from campaigns.models.post import Announcement, Tale
from campaigns.play.battles.services import side_of
from rosters.models import Crew
from rules.engine.refusal import Conflict

LONGEST_POST = 4000


def post_announcement(seat: Seat, title: str, text: str) -> Announcement:
    """Tell everyone. The same words sent twice in a row are posted once."""
    campaign = seat.campaign
    with locked(campaign):
        latest = campaign.announcements.first()
        if latest and (latest.title, latest.text) == (title, text):
            return latest
        news = _news(seat, title)
        posted = campaign.announcements.create(
            title=title, text=text, by=seat.user, line=campaign.stories.create(text=news)
        )
        others = campaign.members.exclude(user=seat.user).values_list("user", flat=True)
        notify(campaign, others, news, posted.get_absolute_url())
        broadcast(campaign, Topic.ANNOUNCEMENTS, news, posted.get_absolute_url())
        return posted


def edit_announcement(seat: Seat, announcement: Announcement, title: str, text: str) -> None:
    """Nobody is told again."""
    with locked(seat.campaign, announcement):
        if (announcement.title, announcement.text) == (title, text):
            return
        announcement.title, announcement.text = title, text
        announcement.by, announcement.edited_at = seat.user, timezone.now()
        announcement.save()
        Story.objects.filter(pk=announcement.line_id or 0).update(text=_news(seat, title))


def delete_announcement(seat: Seat, announcement: Announcement) -> None:
    with locked(seat.campaign, announcement):
        _delete(announcement)


def tell_tale(seat: Seat, battle: Battle, crew: Crew, text: str) -> Tale:
    """Write a side's story, or rewrite it."""
    seat.must_control(crew)
    with locked(seat.campaign, battle):
        side = side_of(battle, crew)
        if battle.is_scheduled:
            raise Conflict(f"{battle} has no result yet.")
        if battle.status == Battle.Status.VOID:
            raise Conflict(f"{battle} is void.")
        tale = Tale.objects.filter(side=side).first()
        if tale is None:
            news = f"{seat.name} told the story of {str(battle).lower()} for {crew.name}."
            line = seat.campaign.stories.create(text=news, crew=crew, battle=battle)
            return Tale.objects.create(side=side, text=text, by=seat.user, line=line)
        if text != tale.text:
            tale.text, tale.by, tale.edited_at = text, seat.user, timezone.now()
            tale.save()
        return tale


def remove_tale(seat: Seat, battle: Battle, crew: Crew) -> None:
    """A player whose story somebody else removes is told so."""
    seat.must_control(crew)
    with locked(seat.campaign, battle):
        tale = Tale.objects.filter(side=side_of(battle, crew)).first()
        if tale is None:
            return
        _delete(tale)
        if crew.owner_id and not seat.owns(crew):
            news = f"{seat.name} removed the story of {str(battle).lower()} by {crew.name}."
            announce(seat.campaign, news, crew=crew, battle=battle)
            notify(seat.campaign, [crew.owner_id], news, battle.get_absolute_url())


def _news(seat: Seat, title: str) -> str:
    return f"{seat.name} announced: {title}"


def _delete(post: Announcement | Tale) -> None:
    if post.line:
        post.line.delete()
    post.delete()
