"""Knowing a browser with no account, so that what it made is its user's once it signs in."""

from typing import Any
from uuid import uuid4

from django.http import HttpRequest

from accounts.models import User
from scenarios import services
from scenarios.selectors import GUEST


def player_of(request: HttpRequest) -> services.Player:
    if isinstance(request.user, User):
        return services.Player(request.user)
    return services.Player(None, guest=request.session.setdefault(GUEST, uuid4().hex))


def signed_in(request: HttpRequest, user: User, **signal: Any) -> None:
    if guest := request.session.pop(GUEST, ""):
        services.adopt(user, guest)
