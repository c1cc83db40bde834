"""The net changes between two versions of a crew."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

from rules.engine.changes import (
    SHELVES,
    Add,
    AddMark,
    Adjust,
    Change,
    DropMark,
    Edit,
    Editable,
    Remove,
    applied,
    shelf_of,
)
from rules.engine.crew import Counted, Crew, Marked

SUM = re.compile(r" \d+ × \d+$")  # The working at the end of a reason.


def difference(before: Crew, after: Crew) -> list[Change]:
    changes = list(_within(before, after))
    for thing_type in SHELVES:
        old, new = shelf_of(before, thing_type), shelf_of(after, thing_type)
        for key in sorted(old.keys() | new.keys()):
            was, now = old.get(key), new.get(key)
            if was == now:
                continue
            if isinstance(was, Marked) and isinstance(now, Marked):
                within = list(_within(was, now))
                if shelf_of(applied(before, within), thing_type)[key] == now:
                    changes += within
                    continue
            changes += [Remove(was)] if was else []
            changes += [Add(now)] if now else []
    return changes


def revision(start: Crew, old: Sequence[Change], new: Sequence[Change]) -> list[Change]:
    """What to post so that `old` changes to a crew become `new` ones, each with its reason."""
    return explained(difference(applied(start, old), applied(start, new)), old, new)


def explained(net: Sequence[Change], old: Sequence[Change], new: Sequence[Change]) -> list[Change]:
    """Give each change that turns `old` into `new` the reason of whatever it came from."""
    before: dict[tuple[str, str], list[Change]] = defaultdict(list)
    after = before.copy()
    for by_topic, changes in ((before, old), (after, new)):
        for change in changes:
            by_topic[topic(change)].append(change)
    return [
        part
        for change in net
        for part in _with_reasons(change, before[topic(change)], after[topic(change)])
    ]


def _with_reasons(change: Change, old: Sequence[Change], new: Sequence[Change]) -> list[Change]:
    """A number that moved for several reasons is itemised."""
    if isinstance(change, Adjust):
        moves = Counter[str]()
        for sign, changes in ((-1, old), (1, new)):
            for each in (each for each in changes if isinstance(each, Adjust)):
                moves[SUM.sub("", each.reason)] += sign * each.by
        moves[""] += change.by - moves.total()
        parts = {why or "Corrected": by for why, by in moves.items() if by}
        if len(parts) > 1:
            return [replace(change, by=by, reason=why) for why, by in parts.items()]
    reasons = [f"Taken back: {each.reason}" for each in old if each not in new]
    reasons += [f"Corrected: {each.reason}" for each in new if each not in old]
    return [replace(change, reason=reasons[-1].removesuffix(": ") if reasons else "Corrected")]


def topic(change: Change) -> tuple[str, str]:
    """What a change touches; changes on one topic add up or cancel out."""
    match change:
        case Adjust():
            return change.subject, change.counter
        case Edit():
            return change.subject, change.field
        case AddMark() | DropMark():
            return change.subject, change.mark.id
        case Add() | Remove():
            return change.subject, ""


def _within(old: Marked, new: Marked) -> Iterator[Change]:
    for field in get_args(Editable):
        if getattr(old, field, None) != getattr(new, field, None):
            yield Edit(old.id, field, getattr(old, field), getattr(new, field))
    if isinstance(old, Counted) and isinstance(new, Counted):
        for key in sorted(old.counters.keys() | new.counters.keys()):
            if by := new.count(key) - old.count(key):
                yield Adjust(old.id, key, by)
    yield from (DropMark(old.id, mark) for mark in old.marks if mark not in new.marks)
    yield from (AddMark(old.id, mark) for mark in new.marks if mark not in old.marks)
