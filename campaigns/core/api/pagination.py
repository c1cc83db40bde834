"""Lists, a page at a time. Nothing is counted: one extra row shows whether more follow."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from campaigns.core.api.inputs import query
from campaigns.core.api.outputs import Shape
from campaigns.core.api.resources import Handler


class PageQuery(serializers.Serializer[Any]):
    limit = serializers.IntegerField(min_value=1, max_value=200, default=50)
    offset = serializers.IntegerField(min_value=0, max_value=1_000_000, default=0)


def page(
    request: Request,
    rows: QuerySet[Any] | Sequence[Any],
    shape: type[Shape],
    read: Callable[[list[Any]], list[Any]] = list,
    **context: Any,
) -> Response:
    """`read` turns the page's rows into what `shape` shows, where that is dear."""
    asked = query(PageQuery, request)
    limit, end = asked["limit"], asked["offset"] + asked["limit"]
    found = list(rows[asked["offset"] : end + 1])
    following = replace_query_param(request.build_absolute_uri(), "offset", end)
    return Response(
        {
            "results": shape(read(found[:limit]), many=True, context=context).data,
            "next": following if len(found) > limit else None,
        }
    )


def lists(shape: type[Shape], *parameters: Any) -> Callable[[Handler], Handler]:
    """Describe a view that returns a `page` of `shape`."""
    return extend_schema(parameters=[PageQuery, *parameters], responses=_page_of(shape))


@cache
def _page_of(shape: type[Shape]) -> serializers.Serializer[Any]:
    fields = {"results": shape(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(f"{shape.__name__.removesuffix('Serializer')}Page", fields)
