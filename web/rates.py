"""Rate limits, counted for each user, or for each address that is not signed in."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import limits
from django.conf import settings
from django.http import HttpRequest
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from rules.engine.refusal import Refusal

logger = logging.getLogger(__name__)


class TooFast(Refusal):
    pass


class OneAtATime(FixedWindowRateLimiter):
    """`MemoryStorage` loses counts when several threads open a window together."""

    _turn = threading.Lock()

    def hit(self, item: limits.RateLimitItem, *identifiers: str, cost: int = 1) -> bool:
        with self._turn:
            return super().hit(item, *identifiers, cost=cost)


MEMORY = MemoryStorage()


@cache
def limiters() -> list[RateLimiter]:
    """Each process counts for itself as well as in Redis, so a limit holds while that is away."""
    found: list[RateLimiter] = [OneAtATime(MEMORY)]
    if settings.REDIS_URL:
        shared = RedisStorage(
            settings.REDIS_URL, wrap_exceptions=True, socket_connect_timeout=1, socket_timeout=1
        )
        found.append(FixedWindowRateLimiter(shared))
    return found


@dataclass(frozen=True)
class Rate:
    """At most `most` of some `things` in a `period`, counted from the first of them."""

    things: str
    most: int
    period: str

    def spend(self, request: HttpRequest | Request) -> None:
        self.spend_for(who_sent(request))

    def spend_for(self, who: str) -> None:
        self._each(lambda limiter, limit: limiter.hit(limit, self.things, who))

    def check_for(self, who: str) -> None:
        """Refuse as `spend_for` would, but count nothing."""
        self._each(lambda limiter, limit: limiter.test(limit, self.things, who))

    def forgive(self, who: str) -> None:
        self._each(lambda limiter, limit: limiter.clear(limit, self.things, who))

    def _each(self, ask: Callable[[RateLimiter, limits.RateLimitItem], bool | None]) -> None:
        limit = limits.parse(f"{self.most} per {self.period}")
        try:
            is_within = all(ask(limiter, limit) is not False for limiter in limiters())
        except StorageError as error:
            logger.warning(
                "Each process counts its own rate limits while Redis is away: %s",
                error.storage_error,
            )
            return
        if not is_within:
            most = f"{self.most} {self.things} per {self.period}"
            raise TooFast(f"The limit is {most}. Wait a little, then try again.")


def who_sent(request: HttpRequest | Request) -> str:
    return str(request.user.pk or BaseThrottle().get_ident(request))  # type: ignore[arg-type]


# A whole club may share one address, and each phone at a table polls 30 times a minute.
VISITS = Rate("requests without signing in", 1200, "minute")


def count_visit(request: HttpRequest | Request) -> None:
    if not request.user.is_authenticated:
        VISITS.spend(request)


class VisitorThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        count_visit(request)
        return True
