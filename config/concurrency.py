"""Requests take turns, because threads that share one interpreter all finish late together."""

from collections.abc import Callable
from threading import Semaphore

from django.http import HttpRequest, HttpResponse

AT_ONCE, PATIENCE_SECONDS = 2, 0.5


class TurnsMiddleware:
    """A request that has waited too long goes ahead anyway, so slow ones cannot stop the site."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.turns = Semaphore(AT_ONCE)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        has_turn = self.turns.acquire(timeout=PATIENCE_SECONDS)
        try:
            return self.get_response(request)
        finally:
            if has_turn:
                self.turns.release()
