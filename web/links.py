"""Links that are handed to other people."""

from django.conf import settings
from django.http import HttpRequest


def shared_link(request: HttpRequest, path: str) -> str:
    """At the site's own address if it has one: the sharer may have come in by another."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
