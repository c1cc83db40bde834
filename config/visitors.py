"""What someone with no account may do: how fast, and whether they can make one."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.deprecation import MiddlewareMixin

from accounts import signing_up
from accounts.adapter import AccountAdapter
from accounts.models import SignUp, User
from campaigns.club.people import services as people
from campaigns.models import Invite
from rosters.models import Crew
from web.rates import TooFast, count_visit


class VisitorLimitMiddleware(MiddlewareMixin):
    """The API counts its own visitors, once it has looked at their token."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: object
    ) -> HttpResponse | None:
        if hasattr(view, "cls"):
            return None
        try:
            count_visit(request)
        except TooFast:
            return render(request, "429.html", status=429)
        return None


class SignUpAdapter(AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return _may_sign_up(request.POST.get("next") or request.GET.get("next", ""))


class DiscordAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """Of someone's Discord account, only its id and its name are kept."""

    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        return _may_sign_up(sociallogin.state.get("next", ""))

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        account = sociallogin.account
        account.extra_data = {"username": account.extra_data.get("username", "")}
        if account.pk:
            account.save(update_fields=["extra_data"])

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> User:
        """One who came by an invite has joined, and one whose name is taken gets a number."""
        wanted = sociallogin.account.extra_data["username"][:100] or "player"
        names = (f"{wanted}{n if n > 1 else ''}" for n in count(1))
        sociallogin.user.username = next(name for name in names if not User.objects.named(name))
        user: User = super().save_user(request, sociallogin, form)
        invite = _invite_at(sociallogin.state.get("next", ""))
        if invite and not invite.campaign.crews.unclaimed().exists():
            people.join(user, invite)
            sociallogin.state["next"] = people.first_stop(user, invite)
        return user

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: object) -> str:
        return reverse("account")

    def on_authentication_error(self, request: HttpRequest, provider: object, **why: Any) -> None:
        messages.error(request, "Discord did not sign you in. Try again, or use a password.")
        going_to = (why.get("extra_context") or {}).get("state", {}).get("next", "")
        is_signed_in = request.user.is_authenticated
        back = redirect("account") if is_signed_in else redirect_to_login(going_to or "/")
        raise ImmediateHttpResponse(back)


def ways_in(request: HttpRequest) -> dict[str, object]:
    """Lets a page offer an account only where one can be made. Most pages never ask."""
    return {"sign_up": signing_up.policy, "has_discord": bool(settings.DISCORD_CLIENT_ID)}


def _may_sign_up(going_to: str) -> bool:
    policy = signing_up.policy()
    return policy == SignUp.OPEN or (policy == SignUp.INVITED and _invites(going_to))


def _code_at(path: str, route: str) -> str:
    with suppress(Resolver404):
        match = resolve(path)
        return str(match.kwargs["code"]) if match.url_name == route else ""
    return ""


def _invite_at(path: str) -> Invite | None:
    return Invite.objects.filter(code=_code_at(path, "join")).first()


def _invites(path: str) -> bool:
    """Whether a path is a live link to join a campaign or claim a crew."""
    guests = Crew.objects.filter(claim_code=_code_at(path, "claim"), owner=None)
    return bool(_invite_at(path)) or guests.exists()
