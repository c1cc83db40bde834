"""Requests take turns, because threads that share one interpreter all finish late together."""

import asyncio
from dataclasses import dataclass

from config.uploads import Message, Receive, Send, Site

TURN_SECONDS = 0.25


@dataclass(frozen=True)
class InTurn:
    """A request that outlasts its turn goes on beside the next, so it cannot stop the site."""

    site: Site
    turns: asyncio.Semaphore

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        async with self.turns:
            work = asyncio.ensure_future(self.site(scope, receive, send))
            await asyncio.wait([work], timeout=TURN_SECONDS)
        await work
