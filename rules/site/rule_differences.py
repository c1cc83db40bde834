"""How one set of house rules departs from another over the same rulebook, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from pydantic import BaseModel

from rules.engine.fields import Input, Values
from rules.engine.game import AnyGame
from rules.engine.rulebook import NO_FACE, Row, Rulebook, Table
from rules.site.editing import NEW, added_to, entry_form, scripts, table_form
from rules.site.model_inputs import ModelInputs, in_words

IN_THE_HEADING = ("low", "high", "name")


@dataclass(frozen=True)
class RuleDifference:
    """What differs about one table, one list or one group of numbers."""

    topic: str
    lines: tuple[str, ...]


def rule_differences(game: AnyGame, old: Rulebook, new: Rulebook) -> list[RuleDifference]:
    lines = [*number_lines(old, new), *table_lines(game, old, new)]
    lines += [line for source in (_extras, _prices, _entries) for line in source(game, old, new)]
    return by_topic(lines)


def by_topic(lines: Iterable[tuple[str, str]]) -> list[RuleDifference]:
    topics: dict[str, list[str]] = {}
    for topic, line in lines:
        topics.setdefault(topic, []).append(line)
    return [RuleDifference(topic, tuple(told)) for topic, told in topics.items()]


def on_or_off(value: object) -> object:
    return ("on" if value else "off") if isinstance(value, bool) else value


def described(inputs: Iterable[Input], values: Values) -> str:
    told = (f for f in inputs if values.get(f.key) is not None and f.key not in IN_THE_HEADING)
    return "; ".join(f"{field.label}: {in_words(field, values[field.key])}" for field in told)


def number_lines(old: Rulebook, new: Rulebook) -> Iterator[tuple[str, str]]:
    for key, value in new.numbers:
        if value != (was := getattr(old.numbers, key)):
            note = new.notes[key]
            yield note.group, f"{note.label}: {on_or_off(value)}, in place of {on_or_off(was)}"


def _prices(game: AnyGame, old: Rulebook, new: Rulebook) -> Iterator[tuple[str, str]]:
    """The price of something that the group added is told with the rest of it."""
    listed = {price.path for price in game.rulebook().prices()}
    before = {price.path: price.cost for price in old.prices()}
    for price in new.prices():
        if price.path in listed and price.cost != before[price.path]:
            yield price.group, f"{price.name}: {price.cost}, in place of {before[price.path]}"


def table_lines(game: AnyGame, old: Rulebook, new: Rulebook) -> Iterator[tuple[str, str]]:
    for key in game.rulebook().tables():
        before, after = old.tables().get(key), new.tables()[key]
        if before and before != after:
            yield from ((after.name, line) for line in _table(game, key, before, after))


def _extras(game: AnyGame, old: Rulebook, new: Rulebook) -> Iterator[tuple[str, str]]:
    before, after = ({extra.name: extra for extra in book.extras} for book in (old, new))
    for name in before | after:
        if name not in after:
            yield name, "This table of the group's own is no longer rolled"
        elif name not in before:
            extra = after[name]
            step = f"the {extra.when} step of {scripts(game)[extra.sequence].title}"
            yield name, f"A new {extra.dice} table, rolled by {extra.who} as {step}"
            for row in extra.rows:
                told = [f"{row.span}: {row.name}", new.worth(row), row.text]
                yield name, ". ".join(filter(None, told))
        else:
            yield from ((name, line) for line in _table(game, NEW, before[name], after[name]))


def _entries(game: AnyGame, old: Rulebook, new: Rulebook) -> Iterator[tuple[str, str]]:
    for shelf in game.rulebook().shelves():
        before, after = added_to(shelf, game, old), added_to(shelf, game, new)
        if before != after:
            listed = shelf.entries(game.rulebook())
            usual = {name: listed[name] for name in (*before, *after) if name in listed}
            before, after = usual | before, usual | after
            lines = entry_lines(entry_form(game, shelf), before, after)
            yield from ((shelf.title, line) for line in lines)


def entry_lines(
    form: ModelInputs, before: Mapping[str, BaseModel], after: Mapping[str, BaseModel]
) -> Iterator[str]:
    for name in {**before, **after}:
        if name not in after:
            yield f"Removed {name}"
        elif name not in before:
            told = described(form.inputs, form.notable(after[name]))
            yield f"Added {name}. {told}" if told else f"Added {name}"
        elif changes := _changes(form.inputs, form.values(before[name]), form.values(after[name])):
            yield f"{name}. {'; '.join(changes)}"


def _table(game: AnyGame, key: str, old: Table[Row], new: Table[Row]) -> Iterator[str]:
    form = table_form(game, key)
    yield from _changes(form.head, form.head_of(old), form.head_of(new))
    before, after = _by_name(old), _by_name(new)
    yield from (
        f"Removed {row.name} ({_faces(row)})" for k, row in before.items() if k not in after
    )
    for name, row in after.items():
        if name not in before:
            yield f"Added {_row(form.row, row)}"
            continue
        was = before[name]
        changes = _changes(form.row.inputs, form.row.values(was), form.row.values(row))
        if was.rolls != row.rolls:
            changes.insert(0, f"Roll: {_faces(row)}, in place of {_faces(was)}")
        if changes:
            yield f"{row.name}. {'; '.join(changes)}"


def _by_name(table: Table[Row]) -> Mapping[tuple[str, int], Row]:
    seen: Counter[str] = Counter()
    rows = {}
    for row in table.rows:
        seen[row.name] += 1
        rows[row.name, seen[row.name]] = row
    return rows


def _faces(row: Row) -> str:
    return "no die face" if row.rolls == NO_FACE else row.span


def _row(form: ModelInputs, row: Row) -> str:
    heading, told = f"{row.name} ({_faces(row)})", described(form.inputs, form.notable(row))
    return f"{heading}. {told}" if told else heading


def _changes(inputs: Iterable[Input], old: Values, new: Values) -> list[str]:
    return [
        f"{field.label}: {now}, in place of {was}"
        for field in inputs
        if field.key not in IN_THE_HEADING
        if (was := in_words(field, old[field.key])) != (now := in_words(field, new[field.key]))
    ]
