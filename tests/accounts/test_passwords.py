from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from accounts import tokens
from tests.config.site import free_port
from tests.factories import PASSWORD, UserFactory
from web.links import served_at
from web.rates import Rate, TooFast

pytestmark = pytest.mark.django_db
NEW = "an entirely new one"


def sign_in(name, password=PASSWORD, **options):
    return Client().post(reverse("account_login"), {"login": name, "password": password}, **options)


def reset_link(user):
    printed = StringIO()
    call_command("reset_link", user.username, stdout=printed)
    return printed.getvalue().strip()


@pytest.mark.parametrize("way", ["reset", "change"])
def test_a_new_password_revokes_the_tokens(client, way):
    user = UserFactory()
    secret = tokens.issue(user, "Script")
    sign_in(user.username)
    user.refresh_from_db()
    assert tokens.owner_of(secret) == user

    if way == "reset":
        form = client.get(reset_link(user).removeprefix("http://127.0.0.1:8000")).url
        client.post(form, {"new_password1": NEW, "new_password2": NEW})
    else:
        client.force_login(user)
        form = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
        client.post(reverse("account_change_password"), form)

    assert (sign_in(user.username, NEW).status_code, tokens.owner_of(secret)) == (302, None)


def test_a_reset_link_is_a_whole_address(settings, tmp_path):
    user, settings.DATA_DIR = UserFactory(), tmp_path
    assert reset_link(user).startswith("http://127.0.0.1:8000/account/reset/")
    served_at().write_text("http://192.168.1.20:8123")
    assert reset_link(user).startswith("http://192.168.1.20:8123/account/reset/")
    settings.SITE_URL = "https://club.test"
    assert reset_link(user).startswith("https://club.test/account/reset/")


@pytest.mark.parametrize("redis_is_down", [False, True])
def test_five_wrong_passwords_lock_a_name_whatever_the_host_or_its_case(settings, redis_is_down):
    if redis_is_down:
        settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    UserFactory(username="ödön")

    for n, name in enumerate(["ödön", "Ödön", "ÖDÖN", "ödÖn", "öDön"]):
        assert "not correct" in sign_in(name, "a guess", HTTP_HOST=f"host{n}.test").text

    assert "5 wrong passwords per 5 minutes" in sign_in("ödön", HTTP_HOST="another.test").text
    assert sign_in(UserFactory().username).status_code == 302


def test_right_passwords_are_not_counted():
    user = UserFactory()

    assert {sign_in(user.username).status_code for _ in range(7)} == {302}


def test_an_address_gets_thirty_failures_a_minute():
    for n in range(30):
        sign_in(f"nobody{n}")

    assert "30 failed sign-ins per minute" in sign_in(UserFactory().username).text


def test_a_rate_is_spent_exactly_by_many_threads():
    rate = Rate("things", 200, "hour")

    def spend(_):
        try:
            rate.spend_for("everyone")
        except TooFast:
            return False
        return True

    with ThreadPoolExecutor(16) as threads:
        assert sum(threads.map(spend, range(1000))) == 200
