import re

import pytest
from django.urls import reverse

from tests.accounts.test_signing_up import NEW, choose_password
from tests.factories import UserFactory

pytestmark = pytest.mark.usefixtures("db", "mail_server")


def with_address(name, address, verified=True, **more):
    user = UserFactory(username=name, **more)
    user.emailaddress_set.create(email=address, verified=verified)
    return user


def ask(client, who, **headers):
    return client.post(reverse("forgotten"), {"who": who}, headers=headers).text


@pytest.mark.parametrize("who", ["PRIYA", "Priya@Club.test"])
def test_a_link_is_mailed_to_a_confirmed_address_and_works(client, mailoutbox, who):
    user = with_address("priya", "priya@club.test")

    ask(client, who, Host="elsewhere.test")

    [mail] = mailoutbox
    choose_password(client, re.search(r"https://club\.test(/\S+)", mail.body)[1])
    user.refresh_from_db()
    assert (mail.to, user.check_password(NEW)) == (["priya@club.test"], True)


def test_nobody_else_gets_one_and_the_page_gives_nothing_away(client, mailoutbox):
    with_address("unsure", "a@club.test", verified=False)
    with_address("banned", "b@club.test", is_active=False)

    pages = {ask(client, who) for who in ("unsure", "a@club.test", "banned", "nobody")}

    assert (len(pages), mailoutbox) == (1, [])


def test_a_shared_address_gets_one_for_each_account_and_cannot_be_flooded(client, mailoutbox):
    for name in ("parent", "child"):
        with_address(name, "home@club.test")

    for _ in range(5):
        ask(client, "home@club.test")

    assert sum("for child" in mail.body for mail in mailoutbox) == len(mailoutbox) / 2 == 3


def test_with_no_mail_server_it_says_whom_to_ask(client, settings):
    settings.EMAIL_URL = ""

    assert "Whoever runs this site" in ask(client, "priya")
