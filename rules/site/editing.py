"""Every edit that a campaign can make to its rulebook, by page, API or file."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from rules.engine.fields import Input, Option, Pick, Text, Values, clean_values, options
from rules.engine.game import AnyGame
from rules.engine.refusal import Refusal, refused_at
from rules.engine.rulebook import OWN, Prize, Row, Rulebook, Shelf, Source, Table
from rules.engine.script import Script
from rules.site.model_inputs import LONGEST_NAME, ModelInputs, check_name

NEW = f"{OWN}new"
MOST_ROWS = 60
MOST_EXTRAS = 12
MOST_ON_A_SHELF = 2000
NAME = Text("name", "Name", longest=LONGEST_NAME)


def scripts(game: AnyGame) -> dict[str, Script]:
    """A game's sequences, by kind."""
    found = {"battle": game.after_battle}
    if game.meeting:
        found["preparing"] = game.meeting.preparing
    if game.season:
        kinds = ("actions", "income", "ranks", "update")
        found |= {kind: getattr(game.season, kind) for kind in kinds}
    return found | {"founding": game.founding}


@dataclass(frozen=True)
class TableForm:
    """What can be said about one table: of the whole in `head`, and of each `row`."""

    head: tuple[Input, ...]
    row: ModelInputs

    def head_of(self, table: Table[Row]) -> Values:
        return {field.key: getattr(table, field.key) for field in self.head}


def table_form(game: AnyGame, key: str) -> TableForm:
    book: Rulebook = game.rulebook()
    listed = book.tables().get(key)
    if not listed and not key.startswith(OWN):
        raise Refusal(f"{game.name} has no table called {key}.")
    dice = Pick(
        "dice", "Dice", options(book.dice_for(key)), default=listed.dice if listed else "D6"
    )
    row = ModelInputs(type(listed.rows[0]) if listed else Prize, book.choices(key), book.stats)
    if listed:
        return TableForm((dice,), row)
    sequences = tuple(Option(kind, script.title) for kind, script in scripts(game).items())
    when = (Option("last", "Its last step"), Option("first", "Its first step"))
    who = tuple(Option(each, each.capitalize()) for each in ("everyone", "winners", "losers"))
    head = (
        Text("name", "Name", longest=30),
        dice,
        Pick("sequence", "Sequence", sequences, default="battle"),
        Pick("when", "Rolled as", when, default="last"),
        Pick("who", "Rolled by", who, default="everyone"),
    )
    return TableForm(head, row)


def shelf_called(game: AnyGame, key: str) -> Shelf:
    book: Rulebook = game.rulebook()
    if shelf := next((shelf for shelf in book.shelves() if shelf.key == key), None):
        return shelf
    raise Refusal(f"{game.name} has no list called {key}.")


def entry_form(game: AnyGame, shelf: Shelf) -> ModelInputs:
    closed = {name: each for name, each in shelf.choices.items() if name != shelf.open}
    return ModelInputs(shelf.model, closed, game.rulebook().stats)


def added_to(shelf: Shelf, game: AnyGame, book: Rulebook) -> dict[str, BaseModel]:
    """What a campaign has put on a shelf, beside the book's own or in place of it."""
    listed = shelf.entries(game.rulebook())
    return {
        name: entry
        for name, entry in shelf.entries(book).items()
        if name not in listed or (shelf.is_correctable and entry != listed[name])
    }


class Editor:
    """Edits a copy of an overlay. Each edit checks its own values, and `book` checks the whole."""

    def __init__(self, game: AnyGame, overlay: Mapping[str, Any]) -> None:
        self.game = game
        self.standard: Rulebook = game.rulebook()
        self.overlay = dict(overlay)

    def book(self) -> Rulebook:
        self.game.check(self.overlay)
        book: Rulebook = self.game.rulebook(self.overlay)
        return book

    def set_numbers(self, numbers: Mapping[str, Any]) -> None:
        for key, value in numbers.items():
            if key not in self.standard.notes:
                raise Refusal(f"There is no number or switch called {key}.", field=key)
            usual = getattr(self.standard.numbers, key)
            if type(value) is not type(usual):
                wanted = "true or false" if isinstance(usual, bool) else "a whole number"
                raise Refusal(f"This must be {wanted}.", field=key)
            self.put(("numbers", key), None if value == usual else value)

    def set_prices(self, costs: Mapping[tuple[str, ...], int]) -> None:
        if not costs:
            return
        usual = {price.path: price.cost for price in self.standard.prices()}
        known = {price.path for price in self.book().prices()}
        for path, cost in costs.items():
            if path not in known:
                raise Refusal(f"There is no price at {' / '.join(path)}.", field="prices")
            self.put(path, None if cost == usual.get(path) else cost)

    def set_table(self, key: str, head: object, rows: Sequence[object]) -> None:
        """Replace a table, or with the key `NEW` add one of the group's own."""
        if len(rows) > MOST_ROWS:
            raise Refusal(f"A table holds at most {MOST_ROWS} rows.", field="rows")
        form = table_form(self.game, key)
        table = clean_values(form.head, head, within="head")
        table["rows"] = [form.row.data(row, within=f"rows.{n}") for n, row in enumerate(rows)]
        if key.startswith(OWN):
            self._set_extra(key, table)
            return
        usual = self.standard.tables()[key]
        as_printed = [form.row.read(form.row.values(row)) for row in usual.rows]
        in_order = sorted(table["rows"], key=lambda row: row["rolls"])
        is_usual = (table["dice"], in_order) == (usual.dice, as_printed)
        self.put((key.replace("-", "_"),), None if is_usual else table | {"source": Source.HOUSE})

    def reset_table(self, key: str) -> None:
        """Go back to the book, which for a table of the group's own is to have none."""
        if key in self.standard.tables():
            self.put((key.replace("-", "_"),), None)
        else:
            self.put(("extras",), list(self._other_extras(key).values()) or None)

    def set_entry(self, key: str, name: object, values: object, replaces: str = "") -> None:
        shelf = shelf_called(self.game, key)
        if replaces and (replaces in self._on(shelf) or not shelf.is_correctable):
            self.remove_entry(key, replaces)
        self.add_entries(key, [("", name, values)])

    def add_entries(
        self,
        key: str,
        entries: Iterable[tuple[str, object, object]],
        replaced: Collection[str] = (),
    ) -> None:
        """Each is where it came from, which a refusal names, then its name and its values."""
        shelf = shelf_called(self.game, key)
        form, listed = entry_form(self.game, shelf), shelf.entries(self.standard)
        kept = {name: each for name, each in self._on(shelf).items() if name not in replaced}
        corrected = {name.casefold(): name for name in listed if shelf.is_correctable}
        taken = set(map(str.casefold, [*(() if corrected else listed), *kept]))
        room = MOST_ON_A_SHELF + len(listed)
        for place, given, values in entries:
            with refused_at(place) if place else nullcontext():
                name = corrected.get(str(given).casefold()) or check_name(
                    clean_values([NAME], {"name": given}, within="head")["name"], "head.name"
                )
                data = form.data(values, within="values")
                if name.casefold() in taken:
                    raise Refusal(f"{name} is already under {shelf.title}.", field="head.name")
                if len(taken) >= room:
                    raise Refusal(f"At most {MOST_ON_A_SHELF:,} can be added to one list.")
            taken.add(name.casefold())
            kept[name] = data[shelf.bare] if shelf.bare else data
        self.put(shelf.path, kept or None)

    def remove_entry(self, key: str, name: str) -> None:
        shelf = shelf_called(self.game, key)
        if name not in self._added(shelf):
            raise Refusal(f"Your group has added no {name} to {shelf.title}.", field="name")
        self.put((*shelf.path, name), None)

    def _added(self, shelf: Shelf) -> list[str]:
        listed = shelf.entries(self.standard)
        return [name for name in self._on(shelf) if shelf.is_correctable or name not in listed]

    def _on(self, shelf: Shelf) -> Mapping[str, Any]:
        found = self.overlay
        for step in shelf.path:
            found = found.get(step, {})
        return found

    def _extras(self) -> dict[str, Values]:
        return {f"{OWN}{n}": each for n, each in enumerate(self.overlay.get("extras", ()), start=1)}

    def _other_extras(self, key: str) -> dict[str, Values]:
        extras = self._extras()
        if key != NEW and not extras.pop(key, None):
            raise Refusal(f"There is no table called {key}.")
        return extras

    def _set_extra(self, key: str, extra: Values) -> None:
        others, script = self._other_extras(key), scripts(self.game)[extra["sequence"]]
        if len(others) >= MOST_EXTRAS:
            raise Refusal(f"A campaign holds at most {MOST_EXTRAS} tables of its own.")
        if extra["who"] != "everyone" and extra["sequence"] != "battle":
            raise Refusal(f"{script.title} has no {extra['who']}.", field="head.who")
        taken = [
            *script.steps,
            *(other["name"] for other in others.values()),
            *(table.name for table in self.standard.tables().values()),
        ]
        if extra["name"].casefold() in map(str.casefold, taken):
            raise Refusal(f"A step or table is already called {extra['name']}.", field="head.name")
        self.put(("extras",), list((self._extras() | {key: extra}).values()))

    def put(self, path: tuple[str, ...], value: object) -> None:
        """Set one value of the overlay unchecked, or with None take it out."""
        self.overlay = _with(self.overlay, path, value)


def _with(data: Mapping[str, Any], path: tuple[str, ...], value: object) -> dict[str, Any]:
    """A copy with `value` at `path`. None takes it out, along with any mapping left empty."""
    key, *rest = path
    if rest:
        value = _with(data.get(key, {}), tuple(rest), value) or None
    return {k: v for k, v in {**data, key: value}.items() if k != key or value is not None}
