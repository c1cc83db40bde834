from contextlib import closing

import pytest
from django.db import connections, transaction

from campaigns import tasks
from campaigns.core.locking import locked
from campaigns.core.notices import discord, selectors, sending, services
from campaigns.core.notices.outbox import Topic, broadcast
from rules.engine.refusal import Conflict
from tests.club import Club


def say(campaign, *texts):
    for text in texts:
        broadcast(campaign, Topic.RESULTS, text, "/here/")


def said(chat):
    return [post.splitlines()[1] for post in chat.posts]


def states(campaign):
    return list(campaign.deliveries.order_by("pk").values_list("status", "tries"))


def test_a_post_goes_once_after_the_commit_if_its_topic_is_ticked(bare, chat, connect, commit):
    campaign = connect(bare, [Topic.RESULTS])

    with commit():
        say(campaign, "Vipers won")
        broadcast(campaign, Topic.DEATHS, "Kid died", "/")
        assert chat.posts == []
    tasks.deliver(campaign.pk, "chat")

    assert chat.posts == ["**Dome Wars**\nVipers won\n<https://club.test/here/>"]
    assert states(campaign) == [("sent", 1)]


def test_nothing_is_kept_with_no_chat_or_after_a_rollback(bare, chat, connect, sweep):
    say(bare.campaign, "Too early")
    connect(bare)
    with transaction.atomic():
        say(bare.campaign, "Taken back")
        transaction.set_rollback(True)
    sweep()

    assert (chat.posts, states(bare.campaign)) == ([], [])


def test_the_sweep_sends_what_a_broken_broker_lost(bare, chat, connect, commit, sweep, monkeypatch):
    campaign = connect(bare)
    with monkeypatch.context() as broken, commit():
        broken.setattr(tasks.deliver, "delay", lambda *_: 1 / 0)
        say(campaign, "One", "Two")

    sweep()

    assert said(chat) == ["One", "Two"]


def test_a_failure_backs_off_then_gives_up_and_lets_the_next_go(bare, chat, connect, sweep):
    campaign = connect(bare)
    chat.will_answer(500, times=6)
    say(campaign, "One", "Two")
    sweep()

    for tries, minutes in enumerate((1, 5, 15, 60, 120), start=1):
        sweep(minutes=minutes * 0.5)
        assert states(campaign) == [("waiting", tries), ("waiting", 0)]
        sweep(minutes=minutes * 0.5)

    assert states(campaign) == [("failed", 6), ("sent", 1)]
    assert said(chat) == ["One"] * 6 + ["Two"]


def test_a_429_silences_the_chat_even_for_a_retry(bare, chat, connect, sweep):
    campaign = connect(bare)
    chat.will_answer(429, body='{"retry_after": 600}')
    say(campaign, "One", "Two")
    sweep()

    services.retry(bare.arbitrator, campaign.deliveries.last())
    sweep(minutes=5)
    assert said(chat) == ["One"]
    sweep(minutes=5)

    assert said(chat) == ["One", "One", "Two"]


def test_a_spent_bucket_is_left_to_refill(bare, chat, connect, sweep):
    chat.will_answer(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "120.5"})
    say(connect(bare), "One", "Two")

    sweep()
    assert said(chat) == ["One"]
    sweep(seconds=121)

    assert said(chat) == ["One", "Two"]


def test_a_deleted_webhook_is_never_tried_again_until_it_is_replaced(bare, chat, connect, sweep):
    campaign, actor = connect(bare), bare.arbitrator
    chat.will_answer(404)
    say(campaign, "One", "Two")
    sweep()
    assert (said(chat), states(campaign)) == (["One"], [("failed", 1), ("failed", 1)])
    assert [text for _, text, _ in selectors.tasks([actor, bare.join()])] == [
        "Posts to Discord are not getting through"
    ]
    with pytest.raises(Conflict, match="paste the address"):
        services.send_test(actor)

    services.set_webhook(actor, chat.address + "2", Topic)
    services.retry(actor, campaign.deliveries.first())
    sweep()

    assert said(chat) == ["One", "Two"]
    assert list(selectors.tasks([actor])) == []
    with pytest.raises(Conflict, match="has been sent"):
        services.retry(actor, campaign.deliveries.first())


def test_a_dead_workers_delivery_is_taken_over_but_not_for_ever(bare, connect, sweep, monkeypatch):
    campaign = connect(bare)
    say(campaign, "One")
    monkeypatch.setattr(discord, "send", lambda *_: 1 / 0)

    for tries in range(1, 7):
        with pytest.raises(ZeroDivisionError):
            sending.send_next(campaign.pk, "chat")
        sweep(minutes=2)
        assert states(campaign) == [("sending", tries)]
        campaign.deliveries.update(due_at=campaign.created_at)
    sweep()

    assert states(campaign) == [("failed", 6)]


def test_while_a_post_is_in_flight_play_goes_on_and_nobody_repeats_it(
    transactional_db, chat, connect
):
    campaign = connect(Club())

    def play():
        with closing(connections["default"]):
            sending.send_next(campaign.pk, "chat")
            with locked(campaign):
                campaign.feed.create(text="Played meanwhile")

    chat.meanwhile = play
    with locked(campaign):
        say(campaign, "One")

    assert (said(chat), states(campaign)) == (["One"], [("sent", 1)])
    assert campaign.feed.first().text == "Played meanwhile"


def test_disconnecting_drops_what_was_not_sent(bare, chat, connect, sweep):
    say(connect(bare), "One")

    services.remove_webhook(bare.arbitrator)
    sweep()

    assert (chat.posts, states(bare.campaign)) == ([], [])
