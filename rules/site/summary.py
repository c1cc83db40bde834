"""Changes in words: one at a time for a history, or before and after for a review."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.engine.changes import Add, AddMark, Adjust, Change, DropMark, Edit, Remove, applied
from rules.engine.counters import Counter
from rules.engine.crew import Crew, CrewStatus, Fighter, Item
from rules.engine.difference import difference, topic
from rules.engine.game import AnyGame
from rules.engine.names import namesakes
from rules.engine.rulebook import Rulebook

LEAST_CROWD = 3


@dataclass(frozen=True)
class Told:
    """`about` holds the ids of the crew or fighters in whose story this belongs."""

    about: tuple[str, ...]
    text: str
    reason: str = ""
    is_a_sum: bool = False


@dataclass(frozen=True)
class Shift:
    label: str
    before: object
    after: object


@dataclass(frozen=True)
class Section:
    name: str
    shifts: tuple[Shift, ...]
    lines: tuple[Told, ...]


def tell(
    change: Change, crew_id: str, names: Mapping[str, str], counters: Mapping[str, Counter]
) -> Told | None:
    """Put a change into words, given every fighter's and item's name. Bookkeeping gives None."""
    about: tuple[str, ...] = (change.subject,)
    match change:
        case Adjust() if counters[change.counter].working:
            return None
        case Adjust(reason="") if counters[change.counter].echo:
            return None
        case Adjust():
            text = counters[change.counter].moved(change.by)
        case AddMark():
            text = change.mark.name + (f" ({change.mark.text})" if change.mark.text else "")
        case DropMark() if change.mark.quiet:
            return None
        case DropMark():
            text = f"Cleared: {change.mark.name}"
        case Add(thing=Fighter() as fighter):
            text = f"Joined as {fighter.profile}"
        case Remove(thing=Fighter()):
            text = "Never joined"
        case Add(thing=thing) | Remove(thing=thing):
            holder = thing.holder if isinstance(thing, Item) else None
            about = (holder or crew_id,)
            text = f"{'Gained' if isinstance(change, Add) else 'Gave up'} {thing.name}"
        case Edit(field="holder"):
            about = (str(change.new or change.old), str(change.old or change.new))
            to = names.get(str(change.new), "the Stash")
            text = f"{names.get(change.subject, 'An item')} went to {to}"
        case Edit(field="sets") | Edit(field="status", old=CrewStatus.FOUNDING):
            return None
        case Edit(field="name"):
            text = f"Renamed from {change.old} to {change.new}"
        case Edit(field="tags"):
            text = f"Now {', '.join(change.new or ()) or 'of no subtype'}"
        case _:
            assert isinstance(change, Edit)
            text = f"Now {change.new}"
    return Told(about, text, change.reason, isinstance(change, Adjust))


def in_a_line(crew: Crew, changes: Sequence[Change], counters: Mapping[str, Counter]) -> str:
    """What some changes would do to a crew, in a few words each. Bookkeeping is left out."""
    names = names_in(crew) | {c.subject: c.thing.name for c in changes if isinstance(c, Add)}
    renewed = {topic(change) for change in changes if isinstance(change, Add | AddMark)}
    parts = []
    for change in changes:
        told = tell(change, crew.id, names, counters)
        match change:
            case DropMark() | Remove() if topic(change) in renewed:
                continue
            case DropMark(mark=mark):
                who, text = change.subject, f"no {mark.name}"
            case Remove(thing=thing):
                who, text = getattr(thing, "holder", ""), f"no {thing.name}"
            case _ if told:
                who, text = told.about[0], told.text
            case _:
                continue
        parts.append(f"{names[who]}: {text}" if who in names else text)
    return "; ".join(parts)


def names_in(*crews: Crew) -> dict[str, str]:
    return {
        key: thing.name
        for crew in crews
        for key, thing in (*crew.fighters.items(), *crew.items.items())
    }


def summarise(
    before: Crew, changes: Sequence[Change], game: AnyGame, book: Rulebook
) -> list[Section]:
    """The net effect of some changes: the crew first, then each fighter they touched."""
    after = applied(before, changes)
    names = names_in(before, after)
    causes = defaultdict(list)
    for change in changes:
        causes[topic(change)].append(change)
    lines = defaultdict(list)
    for change in difference(before, after):
        why = _why(causes[topic(change)])
        if told := tell(replace(change, reason=why), after.id, names, game.counters):
            lines[told.about[0]].append(told)

    for (subject, key), moves in causes.items():
        amounts = [move.by for move in moves if isinstance(move, Adjust)]
        if amounts and not sum(amounts) and not game.counters[key].working:
            lines[subject].append(Told((subject,), f"±0 {game.counters[key].label}", _why(moves)))

    old, new = game.totals(before, book), game.totals(after, book)
    totals = [
        Shift(new[key].label, old[key].value, new[key].value) for key in new if not new[key].minor
    ]
    whole = Section(after.name, _changed(totals), tuple(lines[after.id]))
    names = namesakes(after)
    fighters = [
        _without_echoes(
            Section(
                names.get(f.id, f.name),
                _fighter_shifts(f, before, after, game, book),
                tuple(lines[f.id]),
            )
        )
        for f in after.everyone
        if f.id in lines
    ]
    never_joined = [f for f in before.everyone if f.id not in after.fighters]
    fighters += [Section(f.name, (), tuple(lines[f.id])) for f in never_joined]
    return [*([whole] if whole.shifts or whole.lines else []), *fighters]


def folded(sections: Sequence[Section]) -> list[Section]:
    """Gather fighters to whom the same one small thing happened, so that the rest stand out."""
    alike = defaultdict(list)
    for section in sections:
        if len(section.lines) == len(section.shifts) == 1:
            alike[section.lines[0].text, section.lines[0].reason].append(section)
    crowds = [crowd for crowd in alike.values() if len(crowd) >= LEAST_CROWD]
    rest = [section for section in sections if not any(section in crowd for crowd in crowds)]
    return rest + [
        Section(
            f"{len(crowd)} others" if rest else f"All {len(crowd)}",
            tuple(replace(each.shifts[0], label=each.name) for each in crowd),
            crowd[0].lines,
        )
        for crowd in crowds
    ]


def _without_echoes(fighter: Section) -> Section:
    """A sum with no reason says no more than the shift beside it."""
    lines = (each for each in fighter.lines if each.reason or not each.is_a_sum)
    return replace(fighter, lines=tuple(lines)) if fighter.shifts else fighter


def _why(causes: Sequence[Change]) -> str:
    """Itemise a number that moved for several reasons; otherwise give the last reason."""
    amounts = [f"{c.reason} {c.by:+}" for c in causes if isinstance(c, Adjust)]
    if len(amounts) > 1:
        return ", ".join(amounts)
    return causes[-1].reason if causes else ""


def _fighter_shifts(
    fighter: Fighter, before: Crew, after: Crew, game: AnyGame, book: Rulebook
) -> tuple[Shift, ...]:
    was = before.fighters.get(fighter.id)
    if was is None or not fighter.active:
        return ()
    shown = [c for c in game.counters.values() if c.on_fighters and not c.working]
    shifts = [Shift(c.label, was.count(c.key), fighter.count(c.key)) for c in shown]
    if was.marks != fighter.marks:
        old, new = game.card(was, before, book), game.card(fighter, after, book)
        shifts += [Shift(a.key, a.text, b.text) for a, b in zip(old.stats, new.stats, strict=True)]
        shifts.append(Shift(new.value.label, old.value.value, new.value.value))
    return _changed(shifts)


def _changed(shifts: Sequence[Shift]) -> tuple[Shift, ...]:
    return tuple(shift for shift in shifts if shift.before != shift.after)
