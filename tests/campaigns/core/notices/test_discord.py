import re
from datetime import timedelta
from threading import Event

import pytest

from campaigns.core.notices import discord
from campaigns.core.notices.failures import Gone, Rejected, Throttled, Undelivered
from tests.campaigns.core.notices.chat import SECRET

HOOK = "/api/webhooks/42/a-B_c"


def test_only_discords_webhook_addresses_are_allowed():
    good = [
        f"https://discord.com{HOOK}",
        f"https://canary.discord.com{HOOK}?thread_id=7",
        "https://discordapp.com/api/v10/webhooks/42/abc",
    ]
    bad = [
        f"http://discord.com{HOOK}",
        f"https://discord.com:8443{HOOK}",
        f"https://discord.com.chat.invalid{HOOK}",
        f"https://discord.com@chat.invalid{HOOK}",
        f"https://notdiscord.com{HOOK}",
        f"https://discord.com{HOOK}/../../users",
        f"https://discord.com{HOOK}?wait=false",
        f"https://discord.com{HOOK}\n",
        f"https://discord.com{HOOK}é",
        "https://discord.com/channels/1/2",
        "",
    ]

    assert [address for address in good + bad if discord.is_allowed(address)] == good


def test_the_operator_allows_others_by_their_exact_origin(settings):
    settings.WEBHOOK_ORIGINS = ["https://chat.test"]

    assert discord.is_allowed("https://chat.test/hooks/abc")
    assert not discord.is_allowed("https://chat.test.invalid/hooks/abc")
    assert not discord.is_allowed("http://chat.test/hooks/abc")


def test_users_text_is_escaped():
    text = "# *Big* ||x|| `y`\n1. [a](https://b.test) <@1> @everyone \\"

    assert discord.content("Dome_Wars\n", text, "https://club.test/a_b/").splitlines() == [
        r"**Dome\_Wars**",
        r"\# \*Big\* \|\|x\|\| \`y\`",
        r"1\. \[a\](https\://b.test) \<\@1\> \@everyone \\",
        "<https://club.test/a_b/>",
    ]


@pytest.mark.parametrize("text", ["a" * 5000, "*" * 1500, "a" + "*" * 1500, "💀" * 1500])
def test_a_long_post_is_cut_to_2000_characters_and_keeps_its_link(text):
    post = discord.content("Dome Wars", text, "https://club.test/")

    assert 1998 <= len(post.encode("utf-16-le")) // 2 <= 2000
    assert re.search(r"[^\\]…\n<https://club.test/>$", post)


def test_a_post_mentions_nobody_and_waits_to_be_saved(chat):
    assert discord.send(chat.address + "?thread_id=7", "Hello") == timedelta()

    [(path, headers, message)] = chat.requests
    assert path == f"/api/webhooks/42/{SECRET}?thread_id=7&wait=true"
    assert headers["User-Agent"].startswith("DiscordBot (")
    assert message == {"content": "Hello", "allowed_mentions": {"parse": []}, "flags": 4}


@pytest.mark.parametrize(
    ("status", "kind"),
    [
        (302, Rejected),
        (307, Rejected),
        (400, Rejected),
        (401, Gone),
        (404, Gone),
        (503, Undelivered),
        (None, Undelivered),
    ],
)
def test_a_failure_follows_no_redirect_and_does_not_name_the_address(chat, status, kind):
    chat.will_answer(status, {"Location": f"{chat.origin}/elsewhere"}, body=chat.address)

    with pytest.raises(Undelivered) as failure:
        discord.send(chat.address, "Hello")

    assert failure.type is kind
    assert SECRET not in str(failure.value)
    assert chat.posts == ["Hello"]


@pytest.mark.parametrize(
    ("headers", "body", "seconds"),
    [
        ({"Retry-After": "65"}, '{"retry_after": 64.5}', 64.5),
        ({"Retry-After": "65"}, "<html>", 65),
        ({}, '{"retry_after": NaN}', 60),
        ({}, '{"retry_after": 1e9}', 24 * 60 * 60),
    ],
)
def test_a_429_says_how_long_to_wait(chat, headers, body, seconds):
    chat.will_answer(429, headers, body)

    with pytest.raises(Throttled) as failure:
        discord.send(chat.address, "Hello")

    assert failure.value.wait == timedelta(seconds=seconds)


def test_a_silent_chat_times_out(chat, monkeypatch):
    monkeypatch.setattr(discord, "TIMEOUT_SECONDS", 0.05)
    over = Event()
    chat.meanwhile = over.wait

    try:
        with pytest.raises(Undelivered, match="did not answer"):
            discord.send(chat.address, "Hello")
    finally:
        over.set()


def test_an_address_is_checked_again_when_it_is_used(chat, settings):
    settings.WEBHOOK_ORIGINS = []

    with pytest.raises(Rejected, match="no longer allows"):
        discord.send(chat.address, "Hello")

    assert chat.requests == []


@pytest.mark.parametrize("version", ["", "/v6", "/v10"])
def test_discord_is_asked_for_version_10_whose_waits_are_in_seconds(version):
    url = discord.url_for(f"https://discord.com/api{version}/webhooks/42/abc?thread_id=7")

    assert url == "https://discord.com/api/v10/webhooks/42/abc?thread_id=7&wait=true"
