import logging

from django.urls import reverse

from campaigns.core.notices.selectors import webhook_of
from tests.api.caller import Caller
from tests.campaigns.core.notices.chat import SECRET
from tests.club import Club


def test_the_address_is_never_shown_again(bare, chat, visit, commit, caplog):
    caplog.set_level(logging.DEBUG)
    client, caller = visit(bare.arbitrator.user), Caller(bare.arbitrator.user)
    url, home = reverse("outbox", args=[bare.campaign.pk]), f"campaigns/{bare.campaign.pk}/"
    chat.will_answer(400, body=chat.address)

    refused = client.post(url, {"address": chat.address, "topics": ["weather"]})
    client.post(url, {"address": chat.address, "topics": ["deaths"]})
    with commit():
        client.post(reverse("test_webhook", args=[bare.campaign.pk]))
    page, webhook = client.get(url).text, caller.get(home + "webhook/")

    assert refused.status_code == 400
    assert "The chat refused the post (400)." in page
    assert webhook == {"hint": "127.0.0.1/…wxyz", "topics": ["deaths"], "is_gone": False}
    assert SECRET not in refused.text + page + str(caller.get(home + "deliveries/")) + caplog.text


def test_a_blank_address_keeps_the_old_one_and_a_bad_one_changes_nothing(bare, chat):
    caller, path = Caller(bare.arbitrator.user), f"campaigns/{bare.campaign.pk}/webhook/"

    assert list(caller.call("PUT", path, {"topics": []}, 400)) == ["address"]
    caller.call("PUT", path, {"address": chat.address, "topics": []})
    caller.call("PUT", path, {"topics": ["results"]})
    for address in ("https://chat.invalid/hook", chat.address + "x" * 300):
        assert list(caller.call("PUT", path, {"address": address, "topics": []}, 400)) == [
            "address"
        ]

    webhook = webhook_of(bare.campaign)
    assert (webhook.address, webhook.topics) == (chat.address, ["results"])


def test_another_campaigns_delivery_cannot_be_retried(bare):
    theirs = Club().campaign.deliveries.create(channel="mail", status="failed", error="Refused")

    path = f"campaigns/{bare.campaign.pk}/deliveries/{theirs.pk}/retry/"

    Caller(bare.arbitrator.user).post(path, expect=404)


def test_a_webhook_that_was_refused_works_once_it_is_pasted_again(bare, chat, visit, commit):
    client, url = visit(bare.arbitrator.user), reverse("outbox", args=[bare.campaign.pk])
    chat.will_answer(404)

    for is_gone in (True, False):
        client.post(url, {"address": chat.address, "topics": ["deaths"]})
        with commit():
            client.post(reverse("test_webhook", args=[bare.campaign.pk]))
        assert webhook_of(bare.campaign).is_gone == is_gone
