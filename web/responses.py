"""Answers that the pages of every app give."""

from django.http import HttpRequest, HttpResponse

from rules.engine.refusal import Conflict, Refusal
from web.rates import TooFast


def status_of(refusal: Refusal) -> int:
    return 429 if isinstance(refusal, TooFast) else 409 if isinstance(refusal, Conflict) else 400


def has_seen(request: HttpRequest, stamp: object) -> bool:
    """Whether a poll comes from a page drawn at this `stamp`. Any page that is given one polls."""
    return request.GET.get("seen") == str(stamp)


def unchanged() -> HttpResponse:
    """The answer to a poll that has seen all there is. htmx swaps nothing on a 204."""
    return HttpResponse(status=204)
