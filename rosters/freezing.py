"""A crew as it stood at one moment, kept as a place in its ledger rather than as a copy."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, reduce
from uuid import UUID

from django.db.models import Count, QuerySet

from rosters.models import Crew, Entry, FrozenCrew
from rules.engine import crew as values
from rules.engine.changes import CHANGES, Change, applied
from rules.engine.difference import difference
from web.prepared import prepared

# A cycle is about six entries, so this covers what play in progress reads.
KEPT_WHOLE_FOR_ENTRIES = 12


def freeze(crew: Crew, now: values.Crew) -> FrozenCrew:
    """`now` is the crew as its whole ledger leaves it. The caller holds the campaign's lock."""
    entries = sum(_count_of_entries(crew))
    if entries > KEPT_WHOLE_FOR_ENTRIES:
        old = crew.frozen.filter(entries__lt=entries - KEPT_WHOLE_FOR_ENTRIES).exclude(whole="")
        old.update(whole="")
    return _row(crew.pk, entries, now.name, now.faction, [], values.CREW.dump_json(now).decode())


def thaw(frozen: FrozenCrew) -> values.Crew:
    if frozen.whole:
        return _parsed(frozen.whole)
    return laid_over(frozen, reduce(applied, _entries(frozen, 0), _blank(frozen)))


@lru_cache(maxsize=32)
def _parsed(whole: str) -> values.Crew:
    """Each step of a write-up reads every side."""
    return values.CREW.validate_json(whole)


def laid_over(frozen: FrozenCrew, beneath: values.Crew) -> values.Crew:
    """`beneath` is the crew as the entries before that moment leave it."""
    named = replace(beneath, name=frozen.name, faction=frozen.faction)
    return applied(named, CHANGES.validate_python(frozen.changes))


class Ledgers:
    """For many moments of the same crews: each ledger is read once, as far as it is needed."""

    def __init__(self) -> None:
        self._states: dict[UUID, list[values.Crew]] = {}

    def thaw(self, frozen: FrozenCrew) -> values.Crew:
        return laid_over(frozen, self._beneath(frozen))

    def refreeze(self, frozen: FrozenCrew, crew: values.Crew) -> FrozenCrew:
        """The same moment, with the crew as a correction has it."""
        changes = difference(self._beneath(frozen), replace(crew, name=""))
        stored = CHANGES.dump_python(changes, mode="json")
        return _row(frozen.crew_id, frozen.entries, frozen.name, frozen.faction, stored)

    def _beneath(self, frozen: FrozenCrew) -> values.Crew:
        states = self._states.setdefault(frozen.crew_id, [_blank(frozen)])
        for changes in _entries(frozen, len(states) - 1):
            states.append(applied(states[-1], changes))
        return states[frozen.entries]


def _blank(frozen: FrozenCrew) -> values.Crew:
    return values.Crew(id=str(frozen.crew_id), name="", faction="")


def _entries(frozen: FrozenCrew, first: int) -> Iterator[list[Change]]:
    ledger = Entry.objects.filter(crew=frozen.crew_id).values_list("changes", flat=True)
    return map(CHANGES.validate_python, ledger[first : frozen.entries])


def _row(
    crew_id: UUID, entries: int, name: str, faction: str, changes: list[object], whole: str = ""
) -> FrozenCrew:
    moment = {"crew_id": crew_id, "entries": entries, "name": name, "faction": faction}
    same = (each for each in _at(crew_id, entries, name, faction) if each.changes == changes)
    return next(same, None) or FrozenCrew.objects.create(**moment, changes=changes, whole=whole)


@prepared
def _at(crew_id: UUID, entries: int, name: str, faction: str) -> QuerySet[FrozenCrew]:
    return FrozenCrew.objects.filter(crew=crew_id, entries=entries, name=name, faction=faction)


@prepared
def _count_of_entries(crew: Crew) -> QuerySet[Entry, int]:
    entries = Entry.objects.filter(crew=crew).order_by().values("crew")
    return entries.annotate(count=Count("pk")).values_list("count", flat=True)
