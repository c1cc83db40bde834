"""Taking in a whole request before any thread is given to it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from config.faults import answer_to
from web import disk

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Site = Callable[[Any, Any, Any], Awaitable[None]]

MB = 1024 * 1024
MOST_MB, SILENCE_SECONDS = 60, 30
FRAMING = (b"content-length", b"transfer-encoding")


class GivenUp(Exception):
    pass


@dataclass(frozen=True)
class WholeRequests:
    site: Site

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(MB) as body:
            try:
                await _take_in(int(dict(scope["headers"]).get(FRAMING[0], 0)), receive, body)
            except GivenUp as reason:
                return await _refuse(scope, send, *reason.args)
            size = body.tell()
            body.seek(0)

            async def replay() -> Message:
                return {
                    "type": "http.request",
                    "body": body.read(MB),
                    "more_body": body.tell() < size,
                }

            # WSGI would read X_Forwarded_For, which a proxy passes on, as X-Forwarded-For.
            headers = [h for h in scope["headers"] if h[0] not in FRAMING and b"_" not in h[0]]
            headers.append((FRAMING[0], b"%d" % size))
            return await self.site(scope | {"headers": headers}, replay, send)


async def _take_in(promised: int, receive: Receive, body: IO[bytes]) -> None:
    message: Message = {"more_body": True}
    while message.get("more_body"):
        if max(promised, body.tell()) > MOST_MB * MB:
            raise GivenUp(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"Send at most {MOST_MB} MB.")
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await receive()
            body.write(message.get("body", b""))
        except TimeoutError:
            why = f"Nothing arrived for {SILENCE_SECONDS} seconds. Check your signal and try again."
            raise GivenUp(HTTPStatus.REQUEST_TIMEOUT, why) from None
        except OSError as error:
            if disk.is_full(error):
                raise GivenUp(HTTPStatus.INSUFFICIENT_STORAGE, disk.FULL) from None
            raise
    if message["type"] == "http.disconnect" or body.tell() < promised:
        raise GivenUp(HTTPStatus.BAD_REQUEST, "Only part of that arrived.")


async def _refuse(scope: Message, send: Send, status: HTTPStatus, why: str) -> None:
    answer = answer_to(scope["path"], status, why)
    headers = [(b"content-type", answer["Content-Type"].encode()), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": int(status), "headers": headers})
    await send({"type": "http.response.body", "body": answer.content})
