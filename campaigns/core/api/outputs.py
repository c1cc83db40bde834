"""The pieces that responses share."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter
from rest_framework import serializers


class Shape(serializers.Serializer[Any]):
    pass


class Value(serializers.Field[Any, Any, Any, Any]):
    """One of the engine's plain values. Its type gives both its JSON and its schema."""

    def __init__(self, annotation: Any, **options: Any) -> None:
        self.adapter = _adapter(annotation)
        super().__init__(**options)

    def to_representation(self, value: Any) -> Any:
        return self.adapter.dump_python(value, mode="json")


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


class Ids(serializers.ListField):
    """Some rows, by their ids."""

    child = serializers.UUIDField()

    def to_representation(self, data: Any) -> list[str]:
        return [str(row.pk) for row in data]


class Pair(Shape):
    """Names the halves of a tuple, in the order of its fields."""

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return super().to_representation(dict(zip(self.fields, instance, strict=True)))


class AmountSerializer(Pair):
    name = serializers.CharField()
    amount = serializers.IntegerField()


class ChangeSerializer(Pair):
    name = serializers.CharField(help_text="The fighter it concerns, or blank for the crew.")
    text = serializers.CharField()
    reason = serializers.CharField()

    def to_representation(self, instance: Any) -> dict[str, Any]:
        name, told = instance
        return super().to_representation((name, told.text, told.reason))


def page_url(within: str = "") -> serializers.CharField:
    source = f"{within}get_absolute_url"
    return serializers.CharField(source=source, help_text="The path of its web page.")


class CrewNameSerializer(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    url = page_url()
