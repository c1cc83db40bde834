"""The site's owner, who is Django's superuser, and the link that makes one."""

import secrets
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import User
from rules.engine.refusal import Conflict
from web.private import stored_secret


def owners() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def _code_file() -> Path:
    return Path(settings.DATA_DIR, "owner-code")


def link() -> str:
    """Its path. It is the same until it is used."""
    return reverse("claim_site", args=[stored_secret(_code_file())])


def unclaimed_link() -> str:
    """None once the site has an owner, or while there is no room to keep a code."""
    with suppress(OSError):
        return "" if owners().exists() else link()
    return ""


def admits(code: str) -> bool:
    with suppress(FileNotFoundError):
        return secrets.compare_digest(code.encode(), _code_file().read_bytes())
    return False


def make_owner(user: User) -> None:
    """Of two who come at once, only one can remove the code."""
    try:
        _code_file().unlink()
    except FileNotFoundError:
        raise Conflict("Somebody has just used that link.") from None
    user.is_superuser = user.is_staff = True
    user.save(update_fields=["is_superuser", "is_staff"])
