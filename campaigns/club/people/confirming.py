"""A page that says what will happen, and does it only if that is still so."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256

from django.http import HttpRequest, HttpResponse

from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.core.pages import page
from campaigns.models import Member


@dataclass(frozen=True)
class Question:
    """`consequences` reads afresh each time that it is called."""

    title: str
    button: str
    consequences: Callable[[], list[str]]


def confirming(
    request: HttpRequest,
    actor: Actor,
    member: Member,
    question: Question,
    act: Callable[[], HttpResponse],
) -> HttpResponse:
    if request.method == "POST":
        with locked(actor.campaign, member):
            if request.POST.get("seen") == _digest(question.consequences()):
                return act()
    lines, is_stale = question.consequences(), "seen" in request.POST
    context = {"question": question, "lines": lines, "seen": _digest(lines), "is_stale": is_stale}
    return page(
        request, actor, "campaigns/club/people/confirm.html", context, 409 if is_stale else 200
    )


def _digest(lines: list[str]) -> str:
    return sha256("\n".join(lines).encode()).hexdigest()[:16]
