from unittest.mock import Mock

import pytest

from campaigns.club.posts import services
from campaigns.club.posts.selectors import latest_news
from campaigns.core.notices.outbox import Topic
from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.models.post import Tale
from rules.engine.refusal import Conflict


@pytest.fixture
def outbox(monkeypatch):
    sent = Mock()
    monkeypatch.setattr(services, "notify", sent.notify)
    monkeypatch.setattr(services, "broadcast", sent.broadcast)
    return sent


def feed(club):
    return [story.text for story in club.campaign.feed.all()]


def test_an_announcement_is_sent_once_and_its_feed_line_follows_it(club, outbox):
    actor, before = club.arbitrator, feed(club)
    for _ in range(2):
        post = services.post_announcement(actor, "Friday", "Bring dice")
    services.edit_announcement(actor, post, "Saturday", "Bring dice")

    news, url = f"{actor.name} announced: Friday", post.get_absolute_url()
    outbox.broadcast.assert_called_once_with(club.campaign, Topic.ANNOUNCEMENTS, news, url)
    assert set(outbox.notify.call_args.args[1]) == {gang.owner_id for gang in club.gangs}
    assert feed(club) == [f"{actor.name} announced: Saturday", *before]

    services.delete_announcement(actor, post)
    assert (feed(club), club.campaign.announcements.count()) == (before, 0)


def test_the_latest_announcement_stays_when_the_feed_moves_on(club):
    assert latest_news(club.campaign) == (None, list(club.campaign.feed.all()[:8]))
    services.post_announcement(club.arbitrator, "Old", "Stale")
    post = services.post_announcement(club.arbitrator, "New", "Fresh")
    for _ in range(9):
        club.spend(club.gangs[0], 1)

    assert latest_news(club.campaign) == (post, list(club.campaign.feed.all()[:8]))


def test_a_side_has_one_story_and_hears_if_it_is_removed(club, outbox):
    vipers = club.gangs[0]
    battle, player = club.report(*club.gangs), club.actor_for(vipers)
    services.tell_tale(player, battle, vipers, "First")
    services.tell_tale(player, battle, vipers, "Second")
    assert Tale.objects.get().text == "Second"
    assert battle.feed.get().text == f"{player.name} told the story of battle 1 for Vipers."

    services.remove_tale(club.arbitrator, battle, vipers)

    assert not Tale.objects.exists()
    assert "removed the story" in battle.feed.get().text
    assert outbox.notify.call_args.args[1] == [vipers.owner_id]


def test_a_void_battles_story_can_only_be_removed(club):
    vipers = club.gangs[0]
    battle, player = club.report(*club.gangs), club.actor_for(vipers)
    services.tell_tale(player, battle, vipers, "First")
    void(club.arbitrator, battle, Ruling("Never played"))

    with pytest.raises(Conflict, match="is void"):
        services.tell_tale(player, battle, vipers, "Second")
    services.remove_tale(player, battle, vipers)
    assert not Tale.objects.exists()
