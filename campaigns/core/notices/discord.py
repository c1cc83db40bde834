"""Discord's webhooks: which addresses are allowed, what a post looks like, and sending it."""

import json
import re
from contextlib import suppress
from datetime import timedelta
from typing import Any

import httpx
from django.conf import settings

from campaigns.core.notices.failures import Gone, Rejected, Throttled, Undelivered
from web.tls import trusting

LONGEST_ADDRESS = 300
LONGEST_POST = 2000
LONGEST_ANSWER = 65_536
LONGEST_WAIT, UNSTATED_WAIT = timedelta(days=1), timedelta(minutes=1)
TIMEOUT_SECONDS = 5
SUPPRESS_EMBEDS = 1 << 2

ADDRESS = re.compile(r"(https?://[\w.:-]+)(/[\w./-]+)(\?thread_id=\d+)?", re.ASCII)
DISCORD_ORIGIN = re.compile(r"https://(canary\.|ptb\.)?discord(app)?\.com")
DISCORD_PATH = re.compile(r"/api(/v\d+)?/webhooks/\d+/[\w-]+")
# A colon would make a link or an emoji, and a full stop after a number a list.
MARKUP = re.compile(r"[\\*_~`|<>\[\]#@:-]|(?<=\d)\.(?=\s)")


def is_allowed(address: str) -> bool:
    parts = ADDRESS.fullmatch(address)
    if parts is None:
        return False
    origin, path = parts[1], parts[2]
    is_discord = bool(DISCORD_ORIGIN.fullmatch(origin) and DISCORD_PATH.fullmatch(path))
    return is_discord or origin in settings.WEBHOOK_ORIGINS


def content(heading: str, text: str, link: str) -> str:
    """Plain text as Markdown that shows it unchanged, cut to fit with the link kept whole."""
    top = f"**{_escaped(' '.join(heading.split()))}**\n"
    bottom = f"\n<{link}>" if link else ""
    # Counted in UTF-16, where an emoji is two characters, which is the stricter reading.
    room = 2 * LONGEST_POST - len((top + bottom).encode("utf-16-le"))
    body = _escaped(text[:LONGEST_POST]).encode("utf-16-le")
    if len(body) <= room:
        return top + body.decode("utf-16-le") + bottom
    cut = body[: room - 2].decode("utf-16-le", "ignore").rstrip("\\")
    return f"{top}{cut}…{bottom}"


def send(address: str, markdown: str) -> timedelta:
    """Post, and return how long the next post must wait."""
    if not is_allowed(address):
        raise Rejected("This site no longer allows that webhook's address.")
    message = {"content": markdown, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    try:
        response, body = _request(address, message)
    except httpx.TimeoutException:
        raise Undelivered(f"The chat did not answer in {TIMEOUT_SECONDS} seconds.") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Undelivered(f"The chat could not be reached ({type(error).__name__}).") from None

    status, headers = response.status_code, response.headers
    if 200 <= status < 300:
        is_spent = headers.get("X-RateLimit-Remaining") == "0"
        return _wait(headers.get("X-RateLimit-Reset-After")) if is_spent else timedelta()
    if status == 429:
        raise Throttled(_wait(_retry_after(body), headers.get("Retry-After")))
    if status in (401, 404):
        raise Gone
    if status >= 500:
        raise Undelivered(f"The chat is having trouble ({status}).")
    if status < 400:
        raise Rejected(f"The chat answered with a redirect ({status}), which is never followed.")
    raise Rejected(f"The chat refused the post ({status}).")


def _escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", text)


def url_for(address: str) -> httpx.URL:
    """Discord's default version gives waits in milliseconds, so ask for one that gives seconds."""
    url = httpx.URL(address)
    if DISCORD_ORIGIN.fullmatch(f"{url.scheme}://{url.host}"):
        url = url.copy_with(path=re.sub(r"^/api(/v\d+)?", "/api/v10", url.path))
    # Without `wait`, Discord answers before it knows whether the post was saved.
    return url.copy_add_param("wait", "true")


def _request(address: str, message: dict[str, Any]) -> tuple[httpx.Response, bytes]:
    """It follows no redirect, uses no proxy, and reads only the start of the answer."""
    with httpx.stream(
        "POST",
        url_for(address),
        json=message,
        headers={
            "User-Agent": f"DiscordBot ({settings.SITE_URL or 'aftermath'}, 1)",
            "Accept-Encoding": "identity",
        },
        timeout=TIMEOUT_SECONDS,
        verify=trusting(),
        trust_env=False,
    ) as response:
        return response, next(response.iter_raw(LONGEST_ANSWER), b"")


def _retry_after(body: bytes) -> Any:
    """A 429 from Discord's proxy is a web page rather than JSON."""
    try:
        return json.loads(body)["retry_after"]
    except (ValueError, LookupError, TypeError):
        return None


def _wait(*stated: Any) -> timedelta:
    """The first of these that is a number of seconds."""
    for seconds in stated:
        with suppress(TypeError, ValueError, OverflowError):
            return min(timedelta(seconds=float(seconds)), LONGEST_WAIT)
    return UNSTATED_WAIT
