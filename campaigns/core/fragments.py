"""Parts of pages that are drawn once, and kept in memory until their campaign changes."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from secrets import token_hex
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from campaigns.core.access import Actor
from campaigns.core.pages import frame_of

_ANY_TOKEN = token_hex()


def fragment(
    request: HttpRequest,
    actor: Actor,
    template: str,
    context: Callable[[], Mapping[str, Any]],
    *differs_by: object,
) -> SafeString:
    """Everyone with the same role shares it, so it `differs_by` whatever else it shows of them.

    It may show only what is written under the campaign's lock, and not quietly.
    """
    campaign = actor.campaign
    query = sorted(each for each in request.GET.lists() if each[0] != "seen")
    which = (campaign.pk, template, actor.role, request.build_absolute_uri("?"), query, differs_by)
    key = sha256(repr(which).encode()).hexdigest()
    edition, html = cache.get(key, (None, ""))
    if edition != campaign.edition:
        with timezone.override(campaign.time_zone):
            shown = {**frame_of(actor), **context(), "csrf_token": _ANY_TOKEN}
            html = render_to_string(template, shown, request)
        cache.set(key, (campaign.edition, html))
    if _ANY_TOKEN in html:
        html = html.replace(_ANY_TOKEN, get_token(request))
    return SafeString(html)
