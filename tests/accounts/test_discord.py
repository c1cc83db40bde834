"""Against a stand-in on the loopback interface, which answers as Discord's documentation says."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

import pytest
from allauth.socialaccount.models import SocialAccount, SocialToken
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from django.contrib.auth import get_user
from django.urls import reverse

from accounts.models import User
from tests.factories import UserFactory

CALLBACK = "http://testserver/account/discord/login/callback/"
PROFILE = {"id": "80351110224678912", "username": "nelly", "avatar": "8342", "locale": "en-GB"}
EXCHANGE = {
    **{"grant_type": "authorization_code", "code": "good", "redirect_uri": CALLBACK},
    **{"client_id": "123", "client_secret": "hush"},
}


class Discord(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        is_a_form = self.headers["Content-Type"] == "application/x-www-form-urlencoded"
        token = {"access_token": "t0ken", "token_type": "Bearer", "expires_in": 604800}
        self.answer(is_a_form and EXCHANGE.items() <= sent.items(), token)

    def do_GET(self):
        self.answer(self.headers["Authorization"] == "Bearer t0ken", PROFILE)

    def answer(self, is_right, body):
        self.send_response(200 if is_right else 400)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body if is_right else {"error": "invalid_grant"}).encode())


@pytest.fixture(autouse=True)
def _discord(db, settings, monkeypatch):
    settings.DISCORD_CLIENT_ID, usual = "123", settings.SOCIALACCOUNT_PROVIDERS["discord"]
    app = {"APP": {"client_id": "123", "secret": "hush"}}
    settings.SOCIALACCOUNT_PROVIDERS = {"discord": usual | app}
    with ThreadingHTTPServer(("127.0.0.1", 0), Discord) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name in ("access_token_url", "profile_url"):
            monkeypatch.setattr(
                DiscordOAuth2Adapter, name, f"http://127.0.0.1:{server.server_port}/"
            )
        yield
        server.shutdown()


def by_discord(client, answer=None, **form):
    """The browser's trip to Discord is left out."""
    there = urlsplit(client.post(reverse("discord_login"), form).url)
    asked = dict(parse_qsl(there.query))
    assert (there.netloc, asked["scope"], asked["response_type"]) == (
        "discord.com",
        "identify",
        "code",
    )
    return client.get(
        asked["redirect_uri"], {"state": asked["state"], "code": "good"} | (answer or {})
    )


def test_the_first_time_makes_an_account_and_keeps_only_an_id_and_a_name(client, visit):
    UserFactory(username="Nelly")
    assert "Continue with Discord" in client.get(reverse("account_login")).text

    by_discord(client)
    by_discord(again := visit(None))

    account = SocialAccount.objects.get()
    assert get_user(client) == get_user(again) == account.user == User.objects.named("nelly2")
    assert (account.uid, account.extra_data) == (PROFILE["id"], {"username": "nelly"})
    assert not SocialToken.objects.exists()


@pytest.mark.parametrize(
    "answer", [{"error": "access_denied"}, {"code": "stale"}, {"state": "forged"}]
)
def test_a_refusal_a_bad_code_or_a_forged_state_signs_nobody_in(client, answer):
    back = by_discord(client, answer)

    assert "Discord did not sign you in" in client.get(back.url).text
    assert not User.objects.exists()


def test_it_is_no_way_round_who_may_sign_up(club, client, settings):
    settings.SIGN_UP = "invited"
    by_discord(client)
    assert not User.objects.named("nelly")

    back = by_discord(client, next=club.campaign.invites.get().get_absolute_url())

    assert back.url.startswith(reverse("found", args=[club.campaign.pk]))
    assert club.campaign.members.get(user__username="nelly").role == "player"


def test_an_account_is_connected_and_is_never_left_with_no_way_in(visit):
    user = UserFactory()
    by_discord(client := visit(user), process="connect")
    assert SocialAccount.objects.get().user == user
    client.post(reverse("disconnect_discord"))
    assert not SocialAccount.objects.exists()

    by_discord(newcomer := visit(None))

    assert newcomer.post(reverse("disconnect_discord")).status_code == 409
    assert "Choose a password" in newcomer.get(reverse("account_change_password"), follow=True).text
