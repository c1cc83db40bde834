"""One address, with a plain function for each of its methods."""

from collections.abc import Callable

from django.http.response import HttpResponseBase
from rest_framework.permissions import (
    AllowAny,
    BasePermission,
    IsAuthenticated,
    IsAuthenticatedOrReadOnly,
)
from rest_framework.views import APIView

Handler = Callable[..., HttpResponseBase]


def resource(*, public: bool = False, **handlers: Handler) -> Callable[..., HttpResponseBase]:
    """Like `api_view`, but no view branches on the method. `public` lets a GET in with no token."""
    permission = IsAuthenticatedOrReadOnly if public else IsAuthenticated
    return _view(permission, handlers)


def without_token(**handlers: Handler) -> Callable[..., HttpResponseBase]:
    """For what stores nothing, or may belong to no campaign."""
    return _view(AllowAny, handlers)


def _view(
    permission: type[BasePermission], handlers: dict[str, Handler]
) -> Callable[..., HttpResponseBase]:
    methods = {method: staticmethod(handler) for method, handler in handlers.items()}
    view: type[APIView] = type("Resource", (APIView,), methods)
    return view.as_view(permission_classes=[permission])
