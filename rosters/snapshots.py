"""Rows into the frozen crew that the rules read, and back."""

from dataclasses import fields
from typing import Any

from django.db.models import QuerySet
from pydantic import TypeAdapter

from rosters.models import Crew, Fighter, Holding, Item
from rules.engine import crew as values
from web.prepared import prepared

FIGHTER_FIELDS = [field.name for field in fields(values.Fighter) if field.name != "type"]
ITEM_FIELDS = [field.name for field in fields(values.Item) if field.name != "type"]
_FIGHTER = TypeAdapter(values.Fighter)
_THING: TypeAdapter[values.Fighter | values.Item] = TypeAdapter(values.Fighter | values.Item)


def snapshot(crew: Crew) -> values.Crew:
    """A crew as it is now, in three queries."""
    return values.CREW.validate_python(
        {
            "id": str(crew.pk),
            "name": crew.name,
            "faction": crew.faction,
            "status": crew.status,
            "counters": crew.counters,
            "marks": crew.marks,
            "fighters": _by_id(_fighters(crew)),
            "items": _by_id(_items(crew)),
            "holdings": _by_id(_holdings(crew)),
        }
    )


def blank(crew: Crew) -> values.Crew:
    """A crew before its first entry."""
    return values.Crew(id=str(crew.pk), name=crew.name, faction=crew.faction)


def fighter_value(fighter: Fighter) -> values.Fighter:
    row = {name: getattr(fighter, name) for name in FIGHTER_FIELDS}
    return _FIGHTER.validate_python(row | {"id": str(fighter.pk)})


def holding_value(holding: Holding) -> values.Holding:
    return values.Holding(id=str(holding.pk), name=holding.name, fixed=holding.fixed)


def columns(thing: values.Fighter | values.Item) -> dict[str, Any]:
    """A fighter or an item as its row's values."""
    row: dict[str, Any] = _THING.dump_python(thing, mode="json", exclude={"type"})
    if isinstance(thing, values.Item):
        row["holder_id"] = row.pop("holder")
    return row


@prepared
def _fighters(crew: Crew) -> Any:
    return Fighter.objects.filter(crew=crew, struck=False).values(*FIGHTER_FIELDS)


@prepared
def _items(crew: Crew) -> Any:
    return Item.objects.filter(crew=crew, struck=False).values(*ITEM_FIELDS)


@prepared
def _holdings(crew: Crew) -> QuerySet[Holding, Any]:
    return Holding.objects.filter(holder=crew).values("id", "name", "fixed")


def _by_id(rows: list[dict[str, Any]]) -> dict[str, Any]:
    for row in rows:
        row["id"] = str(row["id"])
        if row.get("holder"):
            row["holder"] = str(row["holder"])
    return {row["id"]: row for row in rows}
