"""Signing in with Discord. allauth's provider is loaded only on a site that has it set up."""

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.module_loading import import_string
from django.views.decorators.http import require_POST, require_safe

from accounts.limits import SIGN_INS
from accounts.models import User
from rules.engine.refusal import Conflict


def _provider_view(name: str, request: HttpRequest) -> HttpResponse:
    if not settings.DISCORD_CLIENT_ID:
        raise Http404
    SIGN_INS.spend(request)
    view = import_string(f"allauth.socialaccount.providers.discord.views.{name}")
    response: HttpResponse = view(request)
    return response


@require_POST
def go_there(request: HttpRequest) -> HttpResponse:
    return _provider_view("oauth2_login", request)


@require_safe
def come_back(request: HttpRequest) -> HttpResponse:
    return _provider_view("oauth2_callback", request)


@login_required
@require_POST
def disconnect(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if not request.user.has_usable_password():
        raise Conflict("Choose a password first, or you could not sign in again.")
    SocialAccount.objects.filter(user=request.user).delete()
    messages.success(request, "Discord no longer signs you in.")
    return redirect("account")
