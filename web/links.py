"""Links that are handed to other people."""

from pathlib import Path

from django.conf import settings
from django.http import HttpRequest


def shared_link(request: HttpRequest, path: str) -> str:
    """At the site's own address if it has one: the sharer may have come in by another."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def site_address() -> str:
    """For a command, which has no request to go by: where the site was last served."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    return served_at().read_text() if served_at().exists() else "http://127.0.0.1:8000"


def served_at() -> Path:
    return Path(settings.DATA_DIR, "address")
