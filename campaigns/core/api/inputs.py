"""Checking what a request sends."""

from base64 import b64decode
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Model
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from campaigns.core.forms import LONGEST_REASON
from campaigns.models import Campaign
from web.limits import check_year, limits_of


class Body(serializers.Serializer[Any]):
    # A misspelt optional field would otherwise pass for one left out.
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := [key for key in data if key not in self.fields]):
            raise serializers.ValidationError({key: ["There is no such field."] for key in unknown})
        return super().to_internal_value(data)


def body(shape: type[Body], request: Request, campaign: Campaign | None = None) -> dict[str, Any]:
    """A request's checked body. Any id in it is looked up within `campaign`."""
    return _checked(shape(data=request.data or {}, context={"campaign": campaign}))


def query(shape: type[serializers.Serializer[Any]], request: Request) -> dict[str, Any]:
    return _checked(shape(data=request.query_params.dict()))


def _checked(serializer: serializers.Serializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class OneLine(Text):
    def to_internal_value(self, data: Any) -> str:
        return " ".join(super().to_internal_value(data).split())


@extend_schema_field({"type": "string", "minLength": 1})
class Base64(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> bytes:
        try:
            return b64decode("".join(data.split()), validate=True)
        except (AttributeError, ValueError):
            raise serializers.ValidationError("This is not base 64.") from None


def text_of(model: type[Model], column: str, **options: Any) -> OneLine:
    """Text that fits a model's column."""
    return OneLine(**limits_of(model, column), **options)


def reason_field(**options: Any) -> OneLine:
    return OneLine(max_length=LONGEST_REASON, **options)


def version_field(help_text: str, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=2**31 - 1, help_text=help_text, **options
    )


def id_field(**options: Any) -> serializers.IntegerField:
    """The id of a row that is numbered, rather than named by a UUID."""
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, **options)


def time_field(**options: Any) -> serializers.DateTimeField:
    options = {"help_text": "UTC, unless it has an offset.", **options}
    return serializers.DateTimeField(validators=[check_year], **options)


class Uuid(serializers.UUIDField):
    """DRF's own would take any number for one."""

    def to_internal_value(self, data: Any) -> UUID:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


def once_field() -> Uuid:
    return Uuid(default=uuid4, help_text="Choose one, and a retry adds nothing.")


def on_conflict_field() -> serializers.ChoiceField:
    return serializers.ChoiceField(
        ["refuse", "keep_later", "undo_later"],
        default="refuse",
        help_text="For arbitrators: `undo_later` replays later play; `keep_later` keeps it.",
    )


@extend_schema_field(OpenApiTypes.UUID)
class InCampaign(serializers.Field[Any, Any, Any, Any]):
    """The id of one of the campaign's `crews` or `holdings`, which becomes that row."""

    def __init__(self, relation: str, **options: Any) -> None:
        self.relation = relation
        super().__init__(**options)

    def to_internal_value(self, data: Any) -> Any:
        rows = getattr(self.context["campaign"], self.relation)
        if row := rows.filter(pk=Uuid().to_internal_value(data)).first():
            return row
        raise serializers.ValidationError(f"That is not one of this campaign's {self.relation}.")


class ShortList(serializers.ListField):
    """Checks its length before its items, each of which may cost a query."""

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and self.max_length and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)
