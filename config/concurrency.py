"""Requests take turns, because threads that share one interpreter all finish late together."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from config.uploads import Message, Receive, Send, Site

TURN_SECONDS = 0.25


@dataclass(frozen=True)
class InTurn:
    """A turn ends as the answer starts to go out, so a slow phone holds nobody up.

    A request that outlasts its turn goes on beside the next.
    """

    site: Site
    turns: asyncio.Semaphore

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        is_answered = asyncio.Event()

        async def pass_on(message: Message) -> None:
            if message["type"] == "http.response.body":
                is_answered.set()
            await send(message)

        async with self.turns:
            work = asyncio.ensure_future(self.site(scope, receive, pass_on))
            work.add_done_callback(lambda _: is_answered.set())
            with suppress(TimeoutError):
                await asyncio.wait_for(is_answered.wait(), TURN_SECONDS)
        await work
