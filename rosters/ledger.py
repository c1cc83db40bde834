"""The only writer of fighters, items, holders, and a crew's counters and totals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from rosters.models import Crew, Entry, Fighter, Holding, Item
from rosters.snapshots import FIGHTER_FIELDS, ITEM_FIELDS, columns, snapshot
from rosters.titles import name_holdings
from rules.engine import crew as values
from rules.engine.changes import CHANGES, Change, applied
from rules.engine.counters import shortfalls
from rules.engine.deeds import GROUPINGS, Grouping
from rules.engine.refusal import Conflict
from web.prepared import first, prepared

STATE = ["status", "counters", "marks", "totals", "version"]


@dataclass(frozen=True)
class Key:
    """Why an entry exists. A crew takes each key once: again, the same changes do nothing."""

    source: UUID
    purpose: str
    revision: int = 0


def current(crew: Crew) -> values.Crew:
    crew.refresh_from_db(fields=STATE)
    return snapshot(crew)


def post(
    crew: Crew,
    changes: Sequence[Change],
    key: Key,
    *,
    by: User | None,
    reason: str,
    groupings: Sequence[Grouping] = (),
    undoes: Sequence[str] = (),
    struck: Sequence[Change] = (),
    before: values.Crew | None = None,
) -> Entry | None:
    """Apply any changes to a crew and record them. The caller holds the campaign's lock.

    One that has read both the row and its snapshot under that lock may give the latter as `before`.
    """
    identity = {"source": key.source, "purpose": key.purpose, "revision": key.revision}
    if not (changes or undoes or struck):
        return None
    if earlier := first(_entry(crew, key.source, str(key.purpose), key.revision)):
        if changes_of(earlier) != CHANGES.validate_json(CHANGES.dump_json(list(changes))):
            raise Conflict(f"That was already done differently for {crew.name}: {earlier.reason}")
        return earlier
    game, book = crew.campaign.game, crew.campaign.rulebook
    before = before or current(crew)
    after = applied(before, changes)
    for shortfall in shortfalls(before, after, game.counters):
        raise Conflict(str(shortfall))
    for item in after.items.values():
        if item.holder and item.holder not in after.fighters:
            raise Conflict(f"{item.name} would be left with nobody to hold it.")

    with transaction.atomic():
        _write(Fighter, FIGHTER_FIELDS, crew, before.fighters, after.fighters)
        _write(Item, ITEM_FIELDS, crew, before.items, after.items)
        _write_holdings(crew, before.holdings, after.holdings)
        crew.status, crew.counters = after.status, after.counters
        crew.marks = values.MARKS.dump_python(after.marks, mode="json")
        crew.totals = game.figures(after, book)
        crew.version += 1
        crew.save(update_fields=STATE)
        return Entry.objects.create(
            crew=crew,
            **identity,
            by=by,
            reason=reason,
            changes=CHANGES.dump_python(list(changes), mode="json"),
            groupings=GROUPINGS.dump_python(list(groupings), mode="json"),
            undoes=list(undoes),
            struck=CHANGES.dump_python(list(struck), mode="json"),
            totals_before=game.figures(before, book),
            totals_after=crew.totals,
        )


@prepared
def _entry(crew: Crew, source: UUID, purpose: str, revision: int) -> QuerySet[Entry]:
    return Entry.objects.filter(crew=crew, source=source, purpose=purpose, revision=revision)


def changes_of(entry: Entry) -> list[Change]:
    return CHANGES.validate_python(entry.changes)


def _write(
    model: type[Fighter] | type[Item],
    names: list[str],
    crew: Crew,
    before: Mapping[str, values.Fighter | values.Item],
    after: Mapping[str, values.Fighter | values.Item],
) -> None:
    rows: list[Any] = [
        model(crew=crew, **columns(thing))
        for key, thing in after.items()
        if before.get(key) != thing
    ]
    updated = ["struck", *(name for name in names if name != "id")]
    model.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=updated
    )
    if gone := before.keys() - after.keys():
        model.objects.filter(pk__in=gone).update(struck=True)


def _write_holdings(
    crew: Crew, before: Mapping[str, values.Holding], after: Mapping[str, values.Holding]
) -> None:
    if lost := before.keys() - after.keys():
        Holding.objects.filter(pk__in=lost).update(holder=None)
    for key in after.keys() - before.keys():
        described = {"name": after[key].name, "fixed": after[key].fixed}
        row, is_new = crew.campaign.holdings.get_or_create(pk=key, defaults=described)
        if is_new:
            name_holdings(crew.campaign)
        if not Holding.objects.filter(pk=key, holder=None).update(holder=crew):
            raise Conflict(f"The {row.name} is held by {row.holder}.")
