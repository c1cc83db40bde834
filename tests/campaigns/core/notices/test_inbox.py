from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from campaigns import tasks
from campaigns.core.notices.outbox import Topic, broadcast, muted, notify
from campaigns.site.simulation import sample
from rules.games import all_games
from tests.api.caller import Caller
from tests.factories import UserFactory


def unread(user):
    user.refresh_from_db()
    return user.unread


def test_each_member_is_told_once_and_nobody_else(bare, commit):
    member, outsider = bare.join().user, UserFactory()

    with commit():
        notify(bare.campaign, iter([member.pk, None, member.pk, outsider.pk]), "Hello", "/")

    assert [notice.user for notice in bare.campaign.notices.all()] == [member]
    assert (unread(member), unread(outsider)) == (1, 0)


def test_opening_reads_one_and_mark_all_spares_what_came_since(bare, commit, visit):
    user = bare.join().user
    with commit():
        for text in ("<b>One</b>", "Two", "Three"):
            notify(bare.campaign, [user.pk], text, "/here/")
    client, (_, two, one) = visit(user), user.notices.all()

    assert "Notices, 3 unread" in client.get("/").text
    assert "&lt;b&gt;One" in client.get(reverse("notices")).text
    assert client.post(reverse("open_notice", args=[one.pk])).url == "/here/"
    assert unread(user) == 2
    client.post(reverse("read_notices"), {"last": two.pk})
    assert unread(user) == 1


def test_the_api_reads_only_the_callers_own(bare, commit):
    mine, theirs = bare.join().user, bare.join().user
    with commit():
        for text in ("One", "Two", "Three"):
            notify(bare.campaign, [mine.pk, theirs.pk], text, "/")
    caller = Caller(mine)
    three, two, _ = (notice["id"] for notice in caller.results("notices/"))

    assert caller.post("notices/read/", {"first": two, "last": three}) == {"unread": 1}
    assert [notice["text"] for notice in caller.results("notices/?unread=true")] == ["One"]
    assert theirs.notices.filter(is_read=False).count() == 3


def test_notices_last_90_days_and_deliveries_30(bare, connect, commit):
    campaign, user = connect(bare), bare.arbitrator.user
    for days in (29, 31, 89, 91):
        with commit():
            notify(campaign, [user.pk], str(days), "/")
            broadcast(campaign, Topic.RESULTS, str(days), "/")
        then = timezone.now() - timedelta(days=days)
        campaign.notices.filter(text=days).update(at=then)
        campaign.deliveries.filter(text=days).update(created_at=then)

    tasks.clear_old_notices()

    assert [notice.text for notice in campaign.notices.all()] == ["89", "31", "29"]
    assert [delivery.text for delivery in campaign.deliveries.all()] == ["29"]
    assert unread(user) == 3


def test_a_muted_campaign_costs_no_query(bare, django_assert_num_queries):
    with muted(bare.campaign), django_assert_num_queries(0):
        notify(bare.campaign, [bare.arbitrator.user.pk], "Made up", "/")
        broadcast(bare.campaign, Topic.RESULTS, "Made up", "/")


def test_a_sample_tells_of_its_present_only_and_never_by_mail(db, mail_server, monkeypatch):
    user = UserFactory()
    user.emailaddress_set.create(email="sam@club.test", verified=True)
    monkeypatch.setattr(sample, "GUESTS", ())
    monkeypatch.setattr(sample, "PAST_ROUNDS", 0)
    monkeypatch.setattr(
        sample.League, "approve", lambda league, _: notify(league.campaign, [user.pk], "Past", "/")
    )

    campaign = sample.sample_campaign(user, all_games()["necromunda"])
    notify(campaign, [user.pk], "Present", "/")

    assert [notice.text for notice in user.notices.all()] == ["Present"]
    assert not campaign.deliveries.exists()
