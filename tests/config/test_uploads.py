import asyncio

import pytest

from config import uploads


def served(headers, *parts, path="/api/v1/campaigns/"):
    """What the site was handed, and what the phone was answered. After `parts`, it falls silent."""
    handed, answered, arriving = [], [], list(parts)

    async def site(scope, receive, send):
        handed.extend([dict(scope["headers"]), await receive()])

    async def receive():
        return arriving.pop(0) if arriving else await asyncio.Event().wait()

    async def send(message):
        answered.append(message.get("status") or message["body"].decode())

    asyncio.run(uploads.WholeRequests(site)({"path": path, "headers": headers}, receive, send))
    return handed, answered


def part(body, more=True):
    return {"type": "http.request", "body": body, "more_body": more}


def test_a_chunked_body_reaches_the_site_whole_with_its_length_and_no_forged_header():
    headers = [(b"transfer-encoding", b"chunked"), (b"x_forwarded_for", b"192.0.2.9")]

    handed, _ = served(headers, part(b"{"), part(b"}", more=False))

    assert handed == [{b"content-length": b"2"}, part(b"{}", more=False)]


@pytest.mark.parametrize(
    ("length", "parts", "status"),
    [
        (b"10", [part(b"half")], 408),
        (b"10", [part(b"half"), {"type": "http.disconnect"}], 400),
        (b"%d" % (61 * uploads.MB), [], 413),
    ],
)
def test_a_body_that_stalls_breaks_off_or_is_too_big_never_does(monkeypatch, length, parts, status):
    monkeypatch.setattr(uploads, "SILENCE_SECONDS", 0.01)

    handed, answered = served([(b"content-length", length)], *parts)

    assert (handed, answered[0], answered[1][0]) == ([], status, "{")
