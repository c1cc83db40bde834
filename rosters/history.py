"""A crew's ledger, read as a story."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from rosters.ledger import changes_of
from rosters.models import Crew, Entry, Fighter, Item
from rosters.snapshots import blank
from rules.engine import crew as values
from rules.engine.changes import Add, applied
from rules.engine.counters import Counter
from rules.site.summary import Told, tell

FEW_SUMS = 3


@dataclass(frozen=True)
class Chapter:
    """One entry in words. Each line comes with the name of whom it concerns."""

    entry: Entry
    lines: list[tuple[str, Told]]

    @property
    def story(self) -> list[tuple[str, Told]]:
        """Its lines, less any arithmetic that would bury them."""
        told = [line for line in self.lines if not line[1].is_a_sum]
        return told if told or len(self.lines) > FEW_SUMS else self.lines

    @property
    def sums(self) -> list[tuple[str, Told]]:
        return [line for line in self.lines if line[1].is_a_sum and line not in self.story]


@dataclass(frozen=True)
class Occasion:
    """The entries of one source, dated by the first, so that a correction goes with its cause.

    Each is its crew's id, then the columns asked for. One that `is_first` is a crew's first of all.
    """

    source: UUID
    at: datetime
    is_first: bool
    entries: list[tuple[Any, ...]]


def occasions(entries: QuerySet[Entry], *columns: str) -> list[Occasion]:
    """Oldest first. A crew is the source of its own coming and going, which are not one."""
    found: dict[object, Occasion] = {}
    seen = set()
    for pk, source, at, crew, *rest in entries.values_list("pk", "source", "at", "crew", *columns):
        key = pk if source == crew else source
        found.setdefault(key, Occasion(source, at, crew not in seen, [])).entries.append(
            (crew, *rest)
        )
        seen.add(crew)
    return list(found.values())


def history(crew: Crew, about: str = "") -> list[Chapter]:
    """A crew's entries, oldest first; or only what concerns the fighter whose id is `about`."""
    counters = crew.campaign.game.counters
    names: dict[str, str] = {}
    chapters = [_told(entry, names, counters, about) for entry in crew.entries.select_related("by")]
    return [chapter for chapter in chapters if chapter.lines]


def chapters_of(entries: Sequence[Entry], counters: Mapping[str, Counter]) -> list[Chapter]:
    """Any entries of any crews, in one query. Fighters and items go by their latest names."""
    crews = {entry.crew_id for entry in entries}
    fighters = Fighter.objects.filter(crew__in=crews).values_list("pk", "name")
    items = Item.objects.filter(crew__in=crews).values_list("pk", "name")
    names = {str(pk): name for pk, name in fighters.union(items)}
    return [_told(entry, dict(names), counters) for entry in entries]


def replayed(crew: Crew, entries: Iterable[Entry]) -> values.Crew:
    """A crew as these entries alone would leave it."""
    return applied(blank(crew), (change for entry in entries for change in changes_of(entry)))


def _told(
    entry: Entry, names: dict[str, str], counters: Mapping[str, Counter], about: str = ""
) -> Chapter:
    """Whatever the entry adds to the crew is added to `names`."""
    lines = []
    for change in changes_of(entry):
        if isinstance(change, Add):
            names[change.subject] = change.thing.name
        told = tell(change, str(entry.crew_id), names, counters)
        if told and (not about or about in told.about):
            lines.append((names.get(told.about[0], ""), told))
    return Chapter(entry, lines)
