"""What drf-spectacular cannot work out alone."""

import inspect
from typing import Any

from drf_spectacular import openapi
from drf_spectacular.drainage import error
from drf_spectacular.extensions import (
    OpenApiAuthenticationExtension,
    OpenApiSerializerFieldExtension,
)
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import Direction, OpenApiResponse
from pydantic.json_schema import GenerateJsonSchema
from rest_framework import serializers

from campaigns.core.api.outputs import Shape, Value


class DenialSerializer(Shape):
    detail = serializers.CharField()


class ConflictSerializer(DenialSerializer):
    conflicts = serializers.ListField(child=serializers.CharField())


MESSAGES = {"type": "array", "items": {"type": "string"}}
ERRORS = {
    400: OpenApiResponse(
        {"type": "object", "additionalProperties": MESSAGES},
        "Bad input: messages by field, or under `non_field_errors`.",
    ),
    401: OpenApiResponse(DenialSerializer, "The token is missing or unknown."),
    403: OpenApiResponse(DenialSerializer, "Your role does not allow this."),
    404: OpenApiResponse(DenialSerializer, "It does not exist, or is not yours to see."),
    406: OpenApiResponse(DenialSerializer, "`Accept` does not allow JSON."),
    408: OpenApiResponse(DenialSerializer, "The body stopped arriving."),
    409: OpenApiResponse(ConflictSerializer, "Things have moved on. Nothing was changed."),
    413: OpenApiResponse(DenialSerializer, "The body is more than the site takes anywhere."),
    415: OpenApiResponse(DenialSerializer, "The body's `Content-Type` is not JSON."),
    429: OpenApiResponse(DenialSerializer, "A rate limit was reached."),
    507: OpenApiResponse(DenialSerializer, "The server's disk is full. Nothing was changed."),
}


class AutoSchema(openapi.AutoSchema):
    """Names each operation after its function, and files it under its feature."""

    @property
    def handler(self) -> Any:
        return getattr(self.view, self.method.lower())

    def get_operation_id(self) -> str:
        return str(self.handler.__name__)

    def get_tags(self) -> list[str]:
        return [next(p for p in reversed(self.handler.__module__.split(".")) if p != "api")]

    def get_summary(self) -> str:
        return (inspect.getdoc(self.handler) or "").partition("\n")[0]

    def get_description(self) -> str:  # type: ignore[override]
        return (inspect.getdoc(self.handler) or "").partition("\n")[2].strip()

    def _get_response_bodies(self, direction: Direction = "response") -> dict[str, Any]:
        describe: Any = self._get_response_for_code
        errors = {str(code): describe(error, str(code)) for code, error in ERRORS.items()}
        return super()._get_response_bodies(direction) | errors


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: openapi.AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class AsDumped(GenerateJsonSchema):
    """A dumped value has every field, defaults included."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        return True

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class ValueScheme(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = Value

    def map_serializer_field(
        self, auto_schema: openapi.AutoSchema, direction: Direction
    ) -> dict[str, Any]:
        schema: dict[str, Any] = self.target.adapter.json_schema(
            mode="serialization",
            ref_template="#/components/schemas/{model}",
            schema_generator=AsDumped,
        )
        for name, part in schema.pop("$defs", {}).items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, part, name)  # type: ignore[no-untyped-call]
            auto_schema.registry.register_on_missing(component)
            if auto_schema.registry[component].schema != part:
                error(f"Two different values are called {name}.")
        return schema
