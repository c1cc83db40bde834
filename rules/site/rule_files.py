"""A set of house rules as a file. Reading one makes only edits that the forms could."""

import hashlib
import json
from typing import Annotated, Any

from pydantic import ConfigDict, Field, ValidationError

from rules.engine.game import AnyGame
from rules.engine.refusal import Refusal, refused_at
from rules.engine.rulebook import Amount, Data, Row, Rulebook, Table
from rules.site.editing import NEW, Editor, added_to, entry_form, table_form
from rules.site.validating import StopsEarly

FORMAT = "aftermath-house-rules"
FORMAT_VERSION = 1
MOST_BYTES = 500 * 1024
TOO_DEEP = "That file is nested too deeply to be a set of house rules."
FAULTS = {"missing": "that part is missing", "extra_forbidden": "there is no such part"}

Word = Annotated[str, Field(max_length=400)]
FlatValues = dict[Word, bool | int | Word | list[Word] | None]


class Exact(Data):
    model_config = ConfigDict(strict=True)


class SetPrice(Exact):
    path: list[Word] = Field(max_length=10)
    cost: Amount


class SetTable(Exact):
    head: FlatValues
    rows: list[FlatValues]


class RuleSet(Exact):
    """Only what differs from the book. `added` is by list, and then by name."""

    numbers: dict[Word, bool | int]
    prices: list[SetPrice]
    tables: dict[Word, SetTable]
    own_tables: list[SetTable]
    added: dict[Word, dict[Word, FlatValues]]

    def checksum(self) -> str:
        """It shows up damage and edits by hand. Anyone can forge it, so nothing rests on it."""
        return hashlib.sha256(json.dumps(self.model_dump(), sort_keys=True).encode()).hexdigest()


class RuleFile(StopsEarly, Exact):
    format: str
    format_version: int
    game: str
    checksum: str
    rules: RuleSet

    def text(self) -> str:
        return self.model_dump_json(indent=1)


def exported(game: AnyGame, book: Rulebook) -> RuleFile:
    standard: Rulebook = game.rulebook()
    usual, tables = {price.path: price.cost for price in standard.prices()}, book.tables()
    rules = RuleSet(
        numbers={
            key: value for key, value in book.numbers if value != getattr(standard.numbers, key)
        },
        prices=[
            SetPrice(path=list(price.path), cost=price.cost)
            for price in book.prices()
            if price.cost != usual.get(price.path, price.cost)
        ],
        tables={
            key: _written(game, key, tables[key])
            for key, table in standard.tables().items()
            if tables[key].source != table.source
        },
        own_tables=[_written(game, NEW, extra) for extra in book.extras],
        added={
            shelf.key: {name: form.notable(each) for name, each in added.items()}
            for shelf in standard.shelves()
            if (added := added_to(shelf, game, book)) and (form := entry_form(game, shelf))
        },
    )
    return RuleFile(
        format=FORMAT,
        format_version=FORMAT_VERSION,
        game=game.key,
        checksum=rules.checksum(),
        rules=rules,
    )


def decoded(raw: bytes | str) -> object:
    if len(raw) > MOST_BYTES:
        raise Refusal(f"A file of house rules can be at most {MOST_BYTES // 1024} KB.")
    try:
        return json.loads(raw)
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That file is cut off or is not JSON: it breaks at {where}.") from None
    except UnicodeDecodeError:
        raise Refusal("That file is cut off, or is not text in UTF-8.") from None
    except ValueError:
        raise Refusal("That file holds a number that is too long.") from None


def encoded(data: object) -> str:
    """A decoded file again, no longer than it was."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def overlay_from(game: AnyGame, data: object) -> dict[str, Any]:
    """The house rules in a decoded file, checked as a whole."""
    rules, editor = _opened(game, data).rules, Editor(game, {})
    for key, value in rules.numbers.items():
        with refused_at(
            editor.standard.notes[key].label if key in editor.standard.notes else "Numbers"
        ):
            editor.set_numbers({key: value})
            editor.book()
    editor.set_prices({tuple(price.path): price.cost for price in rules.prices})
    with refused_at("Prices"):
        editor.book()
    for key, table in [*rules.tables.items(), *((NEW, own) for own in rules.own_tables)]:
        with refused_at(str(table.head.get("name", key))):
            editor.set_table(key, table.head, table.rows)
    for key, entries in rules.added.items():
        editor.add_entries(key, [(name, name, values) for name, values in entries.items()])
    editor.book()
    return editor.overlay


def _written(game: AnyGame, key: str, table: Table[Row]) -> SetTable:
    form = table_form(game, key)
    return SetTable(head=form.head_of(table), rows=[form.row.notable(row) for row in table.rows])


def _opened(game: AnyGame, data: object) -> RuleFile:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refusal("That is not a file of Aftermath house rules.")
    if data.get("format_version") != FORMAT_VERSION:
        raise Refusal(f"This site reads only version {FORMAT_VERSION} of the house rules format.")
    if data.get("game") != game.key:
        raise Refusal(f"Those house rules are for another game, and this campaign is {game.name}.")
    try:
        file = RuleFile.model_validate_json(json.dumps(data))
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except ValidationError as error:
        first = error.errors()[0]
        if "recursion" in first["msg"]:
            raise Refusal(TOO_DEEP) from None
        # Where a value may be of several types, pydantic's path ends in the first that it tried.
        where = " / ".join(map(str, first["loc"])).removesuffix(" / bool")[:200] or "its text"
        fault = FAULTS.get(first["type"], "the value there cannot be used")
        raise Refusal(f"That file is damaged at {where}: {fault}.") from None
    if file.checksum != file.rules.checksum():
        raise Refusal("That file has been changed since it was exported: its checksum is wrong.")
    return file
