"""What someone with no account may do: how fast, and whether they can make one."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin

from accounts.adapter import AccountAdapter
from campaigns.models import Invite
from rosters.models import Crew
from web.rates import TooFast, count_visit


class VisitorLimitMiddleware(MiddlewareMixin):
    """The API counts its own visitors, once it has looked at their token."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: object
    ) -> HttpResponse | None:
        if hasattr(view, "cls") or request.path == "/healthz":
            return None
        try:
            count_visit(request)
        except TooFast:
            return render(request, "429.html", status=429)
        return None


class SignUpAdapter(AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        going_to = request.POST.get("next") or request.GET.get("next", "")
        return settings.SIGN_UP == "open" or (settings.SIGN_UP == "invited" and _invites(going_to))


def sign_up_policy(request: HttpRequest) -> dict[str, str]:
    """Lets a page offer an account only where one can be made."""
    return {"sign_up": settings.SIGN_UP}


def _invites(path: str) -> bool:
    """Whether a path is a live link to join a campaign or claim a crew."""
    with suppress(Resolver404):
        match = resolve(path)
        if match.url_name == "join":
            return Invite.objects.filter(code=match.kwargs["code"]).exists()
        if match.url_name == "claim":
            return Crew.objects.filter(claim_code=match.kwargs["code"], owner=None).exists()
    return False
