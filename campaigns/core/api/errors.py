"""Every way of saying no, as JSON."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import NotAuthenticated, ParseError, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from campaigns.core.access import SignInNeeded
from rules.engine.refusal import Conflict, Refusal
from web.rates import TooFast

NO_FIELD = "non_field_errors"


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case Conflict():
            return Response({"detail": error.message, "conflicts": error.conflicts}, status=409)
        case TooFast():
            return Response({"detail": error.message}, status=429)
        case Refusal():
            waivable = {"rule": [error.rule.text]} if error.rule else {}
            return Response({error.field or NO_FIELD: [error.message], **waivable}, status=400)
        case ParseError() | ValidationError():
            return Response(dict(_by_field(error.detail)), status=400)
        case SignInNeeded():
            body = {"detail": NotAuthenticated.default_detail}
            return Response(body, status=401, headers={"WWW-Authenticate": "Bearer"})
    return exception_handler(error, context)


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"detail": "Not found."}, status=404)


def _by_field(detail: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, list[str]]]:
    """Flatten nested errors to dotted names, which is how the rules name an input too."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _by_field(inner, path if key == NO_FIELD else (*path, str(key)))
    else:
        yield ".".join(path) or NO_FIELD, detail if isinstance(detail, list) else [detail]
