"""Applying changes to a crew that is no longer quite the one that they were made for."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from rules.engine.changes import Add, Adjust, Change, DropMark, Edit, Remove, find, shelf_of
from rules.engine.counters import Counter
from rules.engine.crew import Counted, Crew, Fighter, Item
from rules.engine.refusal import Conflict


def applied_leniently(
    crew: Crew, changes: Iterable[Change], counters: Mapping[str, Counter]
) -> Crew:
    """Each change does what it still can. Only a counter that has a debt may go below its floor."""
    for change in changes:
        with suppress(Conflict):
            crew = _as_it_now_fits(change, crew, counters).apply(crew)
            if isinstance(change, Remove) and isinstance(change.thing, Fighter):
                for item in crew.gear(change.subject):
                    crew = Edit(item.id, "holder", item.holder, None).apply(crew)
    return crew


def _as_it_now_fits(change: Change, crew: Crew, counters: Mapping[str, Counter]) -> Change:
    match change:
        case Adjust() if change.by < 0 and not counters[change.counter].debt:
            subject = find(crew, change.subject)
            assert isinstance(subject, Counted)
            spare = max(0, subject.count(change.counter) - counters[change.counter].floor)
            return change if spare >= -change.by else replace(change, by=-spare)
        case Edit():
            is_orphaned = change.field == "holder" and change.new not in crew.fighters
            now = getattr(find(crew, change.subject), change.field)
            return replace(change, old=now, new=None if is_orphaned else change.new)
        case Add(thing=Item() as item) if item.holder and item.holder not in crew.fighters:
            return replace(change, thing=replace(item, holder=None))
        case Remove():
            held = shelf_of(crew, change.thing.type).get(change.subject)
            return replace(change, thing=held or change.thing)
        case DropMark() if change.mark not in (marks := find(crew, change.subject).marks):
            namesakes = (mark for mark in marks if mark.id == change.mark.id)
            return replace(change, mark=next(namesakes, change.mark))
    return change
