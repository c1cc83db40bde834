import json
from io import BytesIO
from smtplib import SMTPAuthenticationError
from zipfile import ZipFile

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.urls import reverse

from accounts import owners, signing_up
from accounts.models import User
from config.owner.urls import API
from tests.accounts.test_signing_up import NEW, choose_password
from tests.api.caller import Caller
from tests.api.test_access import served
from tests.factories import UserFactory
from tests.pictures import hang

pytestmark = pytest.mark.usefixtures("db", "data_folder")


@pytest.fixture
def owner():
    return UserFactory(is_superuser=True)


def test_the_link_makes_one_owner_even_on_a_closed_site(client, visit, settings):
    settings.SIGN_UP, link = "closed", owners.unclaimed_link()
    assert client.get(link).status_code == 200
    assert client.get(reverse("claim_site", args=["güess"])).status_code == 404

    done = client.post(link, {"username": "morgan", "password1": NEW, "password2": NEW})

    assert "Health" in client.get(done.url).text
    assert visit(UserFactory()).post(link).status_code == 404
    assert ([user.username for user in owners.owners()], owners.unclaimed_link()) == (
        ["morgan"],
        "",
    )


def test_the_api_is_the_owners_alone(club):
    for method, path in map(str.split, served(API)):
        statuses = [
            Caller(who).send(method, path).status_code for who in (None, club.arbitrator.user)
        ]
        assert statuses == [401, 403], path


def test_the_owners_choice_of_who_signs_up_holds_until_the_setting_changes(owner, visit, settings):
    visit(owner).post(reverse("choose_sign_up"), {"sign_up": "closed"})
    assert "Sign-up is closed" in visit(None).get(reverse("account_signup")).text
    assert Caller(owner).call("PATCH", "site/", {"sign_up": "open"})["sign_up"] == "open"

    settings.SIGN_UP = "invited"

    assert signing_up.policy() == "invited"


def test_a_reset_link_makes_an_account_only_when_asked(owner, visit, client):
    url, form = reverse("make_reset_link"), {"username": "kwame"}
    assert "no user called kwame" in visit(owner).post(url, form).text

    choose_password(client, visit(owner).post(url, form | {"create": "on"}).context["link"])

    assert User.objects.named("kwame").check_password(NEW)
    assert "/reset/" in Caller(owner).post("site/reset-links/", form)["link"]


def test_a_test_mail_goes_or_gives_the_servers_own_words(
    owner, mail_server, mailoutbox, monkeypatch
):
    def refuse(*_):
        raise SMTPAuthenticationError(535, "Bad password")

    caller, to = Caller(owner), {"address": "me@club.test"}
    caller.post("site/test-mail/", to)
    monkeypatch.setattr(EmailBackend, "send_messages", refuse)

    assert "Bad password" in caller.post("site/test-mail/", to, expect=400)["address"][0]
    assert [mail.to for mail in mailoutbox] == [["me@club.test"]]


@pytest.mark.django_db(transaction=True)
def test_a_download_holds_the_pictures_and_leaves_nothing_behind(club, owner, visit, data_folder):
    banner = hang(club.arbitrator)

    response = visit(owner).post(reverse("download_backup"), headers={"Accept-Encoding": "gzip"})

    archive = ZipFile(BytesIO(response.getvalue()))
    assert f"pictures/{banner.large}.webp" in archive.namelist()
    assert json.loads(archive.read("manifest.json"))["rows"]["rosters.crew.jsonl"] == 2
    assert not list(data_folder.glob("download-*"))
