"""What the site says when a request cannot be served, and whether it is well."""

import shutil
import sys
import time
from http import HTTPStatus

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import RequestDataTooBig
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_safe

from web import disk

LEAST_FREE_BYTES = 5 * 1024 * 1024
UNWELL_SECONDS = 60
_unwell_until = (
    0.0  # The database's disk may be another machine's, which only a write can find full.
)


def answer_to(path: str, status: HTTPStatus, why: str) -> HttpResponse:
    """In JSON for the API. Nothing here needs the database."""
    if path.startswith("/api/"):
        body = {"non_field_errors": [why]} if status == HTTPStatus.BAD_REQUEST else {"detail": why}
        return JsonResponse(body, status=status)
    return HttpResponse(render_to_string("fault.html", {"why": why}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if disk.is_full(exception):
        return _disk_is_full(request)
    is_big = isinstance(exception, RequestDataTooBig)
    why = "That is too much to send at once." if is_big else "That request could not be read."
    return answer_to(request.path, HTTPStatus.BAD_REQUEST, why)


def server_error(request: HttpRequest) -> HttpResponse:
    if disk.is_full(sys.exception()):
        return _disk_is_full(request)
    why = "The fault is ours, and nothing was half saved. Please try again."
    return answer_to(request.path, HTTPStatus.INTERNAL_SERVER_ERROR, why)


def _disk_is_full(request: HttpRequest) -> HttpResponse:
    global _unwell_until
    _unwell_until = time.monotonic() + UNWELL_SECONDS
    return answer_to(request.path, HTTPStatus.INSUFFICIENT_STORAGE, disk.FULL)


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    is_short = shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES
    if is_short or time.monotonic() < _unwell_until:
        status = HTTPStatus.INSUFFICIENT_STORAGE
        return HttpResponse("The disk is full.", content_type="text/plain", status=status)
    return HttpResponse("ok", content_type="text/plain")


class HealthMiddleware(MiddlewareMixin):
    """A platform's probe comes by whatever host name it likes, and must not wait its turn."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_a_probe = request.path == "/healthz" and request.method in ("GET", "HEAD")
        return healthz(request) if is_a_probe else None


class SessionMiddleware(middleware.SessionMiddleware):
    """A page can be read though there is no room to remember the visit."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            super().process_response(request, response)
        except (SessionInterrupted, DatabaseError) as error:
            if request.method == "POST" or not disk.is_full(error):
                raise
        return response
