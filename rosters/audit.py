"""Rebuilds a crew from its ledger and compares it with its rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from typing import Any

from pydantic import ValidationError

from rosters.freezing import laid_over, thaw
from rosters.ledger import changes_of
from rosters.models import Crew, FrozenCrew
from rosters.snapshots import blank, snapshot
from rules.engine import crew as values
from rules.engine.changes import SHELVES, Thing, applied, shelf_of
from rules.engine.refusal import Refusal


def differences(crew: Crew) -> list[str]:
    """Every way in which a crew's rows depart from its entries."""
    frozen = defaultdict(list)
    for each in crew.frozen.all():
        frozen[each.entries].append(each)
    rebuilt, entries = blank(crew), list(crew.entries.all())
    past = [*_frozen_differences(frozen.pop(0, []), rebuilt)]
    for count, entry in enumerate(entries, start=1):
        try:
            rebuilt = applied(rebuilt, changes_of(entry))
            past += _frozen_differences(frozen.pop(count, []), rebuilt)
        except ValidationError:
            return [f"entry {entry.pk} ({entry.reason}) cannot be read"]
        except Refusal as refusal:
            return [f"entry {entry.pk} ({entry.reason}) does not apply: {refusal}"]
    try:
        stored = snapshot(crew)
    except ValidationError as error:
        return [f"{'.'.join(map(str, fault['loc']))} cannot be read" for fault in error.errors()]

    totals = crew.campaign.game.figures(rebuilt, crew.campaign.rulebook) if entries else {}
    return [
        *_unequal("", _facts(stored), _facts(rebuilt)),
        *(line for shelf in SHELVES for line in _shelf_differences(shelf, stored, rebuilt)),
        *_unequal("total ", crew.totals, totals),
        *_unequal("", {"version": crew.version}, {"version": len(entries)}),
        *past,
        *(f"it was frozen after {count} entries, which it does not have" for count in frozen),
    ]


def _frozen_differences(rows: Iterable[FrozenCrew], beneath: values.Crew) -> Iterator[str]:
    for frozen in rows:
        try:
            then = laid_over(frozen, beneath)
            if frozen.whole and thaw(frozen) != then:
                yield f"its copy from after {frozen.entries} entries is not what the ledger gives"
        except (Refusal, ValidationError):
            yield f"how it stood after {frozen.entries} entries cannot be rebuilt"


def _shelf_differences(shelf: str, stored: values.Crew, rebuilt: values.Crew) -> Iterator[str]:
    found, expected = shelf_of(stored, shelf), shelf_of(rebuilt, shelf)
    for key, thing in {**found, **expected}.items():
        if key not in found:
            yield f"{thing.name} is missing"
        elif key not in expected:
            yield f"{thing.name} is not in the ledger"
        else:
            yield from _unequal(f"{thing.name}: ", _facts(found[key]), _facts(thing))


def _facts(subject: values.Crew | Thing) -> dict[str, Any]:
    """A row's values, with each counter, characteristic and mark under a name of its own."""
    facts = {field.name: getattr(subject, field.name) for field in fields(subject)}
    for shelf in SHELVES.values():
        facts.pop(shelf, None)
    counters, stats, marks = (facts.pop(name, {}) for name in ("counters", "stats", "marks"))
    return {**facts, **counters, **stats, **{f"{mark.name} ({mark.id})": mark for mark in marks}}


def _unequal(prefix: str, found: Mapping[str, Any], expected: Mapping[str, Any]) -> Iterator[str]:
    for key in sorted(found.keys() | expected.keys()):
        if found.get(key) != expected.get(key):
            has, should = found.get(key, "nothing"), expected.get(key, "nothing")
            yield f"{prefix}{key} is {has}, but the ledger gives {should}"
