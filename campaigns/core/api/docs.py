"""The OpenAPI document, and the page for browsing it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularSwaggerSplitView


@cache
def document() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


@require_safe
def schema(request: HttpRequest) -> JsonResponse:
    return JsonResponse(document())


# The split view serves its set-up script as a file, so the page needs nothing inline.
browser = SpectacularSwaggerSplitView.as_view(url_name="api:schema", template_name="api/docs.html")
