"""A ledger entry, read as the things that could be undone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from zlib import crc32

from rosters.ledger import changes_of
from rosters.models import Entry
from rosters.snapshots import snapshot
from rules.engine.changes import CHANGES, Add, Change, Edit, Remove, inverses
from rules.engine.crew import CrewStatus, Holding
from rules.engine.deeds import GROUPINGS, Deed, Grouping, sign
from rules.site.summary import names_in, tell


def deeds_in(entry: Entry, changes: Sequence[Change], groupings: Sequence[Grouping]) -> list[Deed]:
    """`changes` are what the entry comes to now. A key lasts for as long as its deed stands."""
    found = list(_grouped(entry, changes, groupings))
    signs = [repr([*map(sign, together)]) for _, together in found]
    alike, so_far, deeds = Counter(signs), Counter[str](), []
    for (label, together), known_by in zip(found, signs, strict=True):
        so_far[known_by] += 1
        name = f"{known_by} {so_far[known_by]} of {alike[known_by]}"
        deeds.append(Deed(f"{entry.pk}-{crc32(name.encode()) % 10**9}", label, together))
    return deeds


def asides_in(entry: Entry) -> dict[str, list[Change]]:
    """What a correction settled besides, by key."""
    asides = [each for each in GROUPINGS.validate_python(entry.groupings) if each.is_aside]
    changes = changes_of(entry) if asides else []
    return {f"{entry.pk}-{g.places[0]}": [changes[n] for n in g.places] for g in asides}


def struck_by(entry: Entry) -> list[Change]:
    """What an undo took out of an earlier entry. The first release posted only the inverses."""
    if entry.struck:
        return CHANGES.validate_python(entry.struck)
    groupings = GROUPINGS.validate_python(entry.groupings)
    aside = {place for each in groupings if each.is_aside for place in each.places}
    return inverses(c for place, c in enumerate(changes_of(entry)) if place not in aside)


def moves_a_holding(change: Change) -> bool:
    return isinstance(change, Add | Remove) and isinstance(change.thing, Holding)


def _grouped(
    entry: Entry, changes: Sequence[Change], groupings: Sequence[Grouping]
) -> Iterator[tuple[str, tuple[Change, ...]]]:
    """A change that the rules grouped with no other is a deed by itself."""
    crew, groups = entry.crew, {place: each for each in groupings for place in each.places}
    names = names_in(snapshot(crew))
    names |= {each.subject: each.thing.name for each in changes if isinstance(each, Add | Remove)}
    for place, change in enumerate(changes):
        if group := groups.get(place):
            if place == group.places[0]:
                yield group.label, tuple(changes[each] for each in group.places)
        elif _stands_alone(change, str(crew.pk)) and (
            told := tell(change, str(crew.pk), names, crew.campaign.game.counters)
        ):
            who = f"{names[told.about[0]]}: " if told.about[0] in names else ""
            why = f", {told.reason}" if told.reason else ""
            yield f"{who}{told.text}{why}", (change,)


def _stands_alone(change: Change, crew_id: str) -> bool:
    """Ground and a crew's standing in the campaign concern other rows too, so have other cures."""
    if isinstance(change, Edit) and (change.subject, change.field) == (crew_id, "status"):
        return change.new == CrewStatus.DISSOLVED
    return not moves_a_holding(change)
