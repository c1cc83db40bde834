"""Whom the site trusts when it calls out."""

from functools import cache, cached_property
from ssl import SSLContext, create_default_context

import certifi
from django.core.mail.backends import smtp


@cache
def trusting() -> SSLContext:
    """The system's authorities and Mozilla's, since python.org's macOS build sees none."""
    context = create_default_context()
    context.load_verify_locations(certifi.where())
    return context


class EmailBackend(smtp.EmailBackend):
    @cached_property
    def ssl_context(self) -> SSLContext:
        return trusting()
