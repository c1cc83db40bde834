"""A crew's ledger, read as a story."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rosters.ledger import changes_of
from rosters.models import Crew, Entry, Fighter, Item
from rosters.snapshots import blank
from rules.engine import crew as values
from rules.engine.changes import Add, applied
from rules.engine.counters import Counter
from rules.site.summary import Told, tell


@dataclass(frozen=True)
class Chapter:
    """One entry in words. Each line comes with the name of whom it concerns."""

    entry: Entry
    lines: list[tuple[str, Told]]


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
