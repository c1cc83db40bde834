import re
from smtplib import SMTPRecipientsRefused

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client
from django.urls import reverse

from accounts import mail
from campaigns.core.notices.outbox import notify
from tests.api.caller import Caller
from tests.factories import UserFactory

pytestmark = pytest.mark.usefixtures("db", "mail_server")


def paths_in(message):
    return re.findall(r"https://club\.test(/\S*)", message.body)


def reader(club, address="sam@club.test"):
    user = club.join().user
    user.emailaddress_set.create(email=address, verified=True, primary=True)
    return user


@pytest.fixture
def refuse(monkeypatch):
    """`refuse(error)` makes the mail server raise it, and returns the list of its attempts."""

    def raising(error):
        attempts = []

        def send_messages(backend, messages):
            attempts.extend(messages)
            raise error

        monkeypatch.setattr(EmailBackend, "send_messages", send_messages)
        return attempts

    return raising


def test_an_address_gets_nothing_until_it_is_confirmed(bare, visit, mailoutbox, sweep):
    user = bare.join().user
    visit(user).post(reverse("set_email"), {"address": "sam@club.test"})
    [link] = paths_in(mailoutbox[0])

    assert Client().get(link).status_code == 200
    notify(bare.campaign, [user.pk], "Too early", "/")
    assert "Address confirmed" in Client().post(link).text
    notify(bare.campaign, [user.pk], "Q&A <b>\nSecond line", "/here/")
    sweep()

    [_, notice] = mailoutbox
    assert (notice.to, notice.subject) == (["sam@club.test"], "Dome Wars: Q&A <b>")
    assert notice.body.startswith("Q&A <b>\nSecond line\n\nhttps://club.test/here/\n")
    assert Client().post(link).status_code == 404


def test_a_link_fails_once_overtaken_altered_or_expired(mailoutbox, settings):
    user = UserFactory()
    mail.ask_to_confirm(user, "old@club.test")
    mail.ask_to_confirm(user, "new@club.test")
    [old], [new] = map(paths_in, mailoutbox)

    assert Client().post(old).status_code == 404
    assert Client().post(new[:-3] + "/").status_code == 404
    assert Client().post(new.replace("confirm", "stop")).status_code == 404
    settings.ACCOUNT_EMAIL_CONFIRMATION_EXPIRE_DAYS = -1
    assert Client().post(new).status_code == 404


def test_the_link_in_a_mail_stops_mail_even_what_is_waiting(bare, mailoutbox, sweep):
    user = reader(bare)
    notify(bare.campaign, [user.pk], "One", "/")
    sweep()
    notify(bare.campaign, [user.pk], "Two", "/")
    stop, mail_program = paths_in(mailoutbox[0])[-1], Client(enforce_csrf_checks=True)

    assert mailoutbox[0].extra_headers["List-Unsubscribe"] == f"<https://club.test{stop}>"
    assert "Stop all mail" in mail_program.get(stop).text
    assert "Mail is off" in mail_program.post(stop).text
    notify(bare.campaign, [user.pk], "Three", "/")
    sweep()

    assert (len(mailoutbox), user.notices.count()) == (1, 3)


def test_the_account_page_switches_mail_and_removes_the_address(bare, visit):
    client = visit(reader(bare))

    def after(route, **data):
        return client.post(reverse(route), data, follow=True).text

    assert "Mail is off" in after("switch_mail", off="")
    assert "also go to" in after("switch_mail", on="")
    assert "sam@club.test" not in after("remove_email")


def test_a_bad_address_or_a_broken_server_is_shown_by_the_field(visit, refuse):
    client = visit(UserFactory())
    refuse(ConnectionRefusedError())

    for address, error in (("sam", "Enter a valid"), ("sam@club.test", "did not take that")):
        response = client.post(reverse("set_email"), {"address": address})
        assert response.status_code == 400
        assert error in response.text
        assert f'value="{address}"' in response.text


def test_confirmations_are_rate_limited(mailoutbox):
    caller = Caller(UserFactory())

    for expect in (200,) * 5 + (429,):
        caller.call("PATCH", "account/email/", {"address": "sam@club.test"}, expect)

    assert len(mailoutbox) == 5
    assert caller.get("account/email/")["unconfirmed"] == "sam@club.test"


def test_a_site_with_no_mail_server_sends_none(bare, settings, visit):
    settings.EMAIL_URL = ""
    user = reader(bare)

    notify(bare.campaign, [user.pk], "One", "/")

    assert not bare.campaign.deliveries.exists()
    assert "no mail server" in visit(user).get(reverse("account")).text
    Caller(user).call("PATCH", "account/email/", {"address": "new@club.test"}, 409)


def test_a_server_that_is_down_costs_one_attempt_for_all(bare, refuse, sweep):
    attempts = refuse(TimeoutError())
    notify(bare.campaign, [reader(bare).pk for _ in range(3)], "One", "/")

    sweep()

    assert len(attempts) == 1
    assert set(bare.campaign.deliveries.values_list("status", "tries")) == {("waiting", 1)}


@pytest.mark.parametrize(("code", "status"), [(450, "waiting"), (550, "failed")])
def test_a_refused_address_is_not_shown_to_the_arbitrator(bare, refuse, sweep, code, status):
    refuse(SMTPRecipientsRefused({"sam@club.test": (code, b"No sam@club.test here")}))
    notify(bare.campaign, [reader(bare).pk], "One", "/")

    sweep()

    delivery = bare.campaign.deliveries.get()
    assert delivery.status == status
    assert delivery.error == f"The mail server refused the address ({code})."


def test_two_users_may_confirm_one_address_and_a_new_one_replaces_the_old(mailoutbox):
    parent, child = UserFactory(), UserFactory()

    for user, address in (
        (parent, "old@club.test"),
        (parent, "Us@club.test"),
        (child, "us@club.test"),
    ):
        mail.ask_to_confirm(user, address)
        Client().post(paths_in(mailoutbox[-1])[0])

    assert [user.emailaddress_set.get().email for user in (parent, child)] == ["us@club.test"] * 2
    assert parent.takes_mail
