"""Turns a refusal that no form has claimed into a page that says what happened."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from campaigns.core.access import SignInNeeded
from rules.engine.refusal import Refusal
from web.responses import status_of


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, SignInNeeded):
            return ask_to_sign_in(request)
        if not isinstance(exception, Refusal):
            return None
        context = {"refusal": exception, "back": _came_from(request)}
        return render(request, "refused.html", context, status=status_of(exception))


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    """A form cannot be sent again by a redirect, so signing in leads to the page that held it."""
    is_htmx = "HX-Request" in request.headers
    is_page = request.method == "GET" and not is_htmx
    sign_in = redirect_to_login(request.get_full_path() if is_page else _came_from(request))
    return HttpResponseClientRedirect(sign_in.url) if is_htmx else sign_in


def _came_from(request: HttpRequest) -> str:
    address = request.headers.get("Referer", "")
    return address if url_has_allowed_host_and_scheme(address, {request.get_host()}) else "/"
