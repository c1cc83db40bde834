"""What a browser must be told, and asked, so that what it keeps stays right."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.cache import add_never_cache_headers, patch_vary_headers

from config.refusals import ask_to_sign_in

# Tells the next page's script what came of a plain form, which a script cannot see for itself.
OUTCOME_COOKIE = "outcome"
TAKEN_SECONDS = 60
# Set by a page that waits for a download.
PREPARING_COOKIE = "preparing"


class PhoneMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # This comes before the CSRF check, whose cookie may have lapsed with the sign-in.
        author = request.headers.get("Answer-Of")
        if author and author != str(request.user.pk):
            return ask_to_sign_in(request)
        response = self.get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            patch_vary_headers(response, ["HX-Request"])
            # Back to a posted page that was not stored would offer to post it again.
            if request.method != "POST" and request.user.is_authenticated:
                add_never_cache_headers(response)
            _tell_outcome(request, response)
        has_come = "Content-Disposition" in response or response.status_code >= 300
        if has_come and PREPARING_COOKIE in request.COOKIES:
            response.delete_cookie(PREPARING_COOKIE, samesite="Lax")
        return response


@receiver(user_logged_out)
def note_signing_out(request: HttpRequest, **details: object) -> None:
    """Signing out clears the phone, which a sign-in that merely lapsed must not."""
    request.META["aftermath.signed_out"] = True


def _tell_outcome(request: HttpRequest, response: HttpResponse) -> None:
    is_plain_form = request.method == "POST" and "HX-Request" not in request.headers
    needs_sign_in = response.get("Location", "").startswith(resolve_url(settings.LOGIN_URL))
    if request.META.get("aftermath.signed_out"):
        outcome, seconds = "signed-out", settings.SESSION_COOKIE_AGE
    elif is_plain_form and response.status_code < 400 and not needs_sign_in:
        outcome, seconds = "taken", TAKEN_SECONDS
    else:
        return
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(OUTCOME_COOKIE, outcome, max_age=seconds, secure=secure, samesite="Lax")
