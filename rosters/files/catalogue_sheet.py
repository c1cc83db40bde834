"""Profiles, gear or prices kept in a spreadsheet, for one of a rulebook's shelves."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, get_origin

from rosters.files.layouts import (
    Layout,
    Meaning,
    Pointers,
    SheetRow,
    chosen_sheet,
    headings,
    lay_out,
)
from rosters.files.opening import Opened
from rosters.files.questions import Questions
from rosters.files.roster_columns import PRICES
from rosters.files.sheets import parted
from rosters.files.statuses import NO, YES
from rules.engine.fields import Check, Count, Input, Pick, Picks, Values, options
from rules.engine.game import AnyGame
from rules.engine.loose_text import folded, is_blank, name_key, nearest_name, quoted, same_name
from rules.engine.refusal import Refusal, refused_at
from rules.engine.rulebook import Rulebook, Shelf
from rules.site.editing import Editor, added_to, entry_form
from rules.site.model_inputs import LONGEST_NAME, check_name

COST = "cost"
FOOTNOTE = "*†‡ "
ONLY_SET = "Standard"
OTHER_HEADINGS = {
    COST: f"{PRICES}, rating, value",
    "xp": "exp, experience",
    "subtypes": "subtype, rank, role",
    "grade": "rank, role, type",
    "category": "type, kind, group",
    "trade_points": "tp",
    "sets": "weapons, weapon set",
    "text": "effect, rule, description",
}


@dataclass(frozen=True)
class Entry:
    row: int
    name: str
    values: Values
    is_new: bool


@dataclass
class Stock:
    """Entries to add or replace, and new prices for those that the book lists."""

    shelf: Shelf
    entries: dict[str, Entry] = field(default_factory=dict)
    prices: dict[tuple[str, ...], int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def digest(self) -> str:
        return sha256(repr((self.shelf.key, self.entries, self.prices)).encode()).hexdigest()[:16]

    def put_on_shelf(self, editor: Editor) -> None:
        entries = [(f"Row {each.row}", each.name, each.values) for each in self.entries.values()]
        editor.add_entries(self.shelf.key, entries, replaced=self.entries)
        editor.set_prices(self.prices)


def meanings(game: AnyGame, shelf: Shelf) -> list[Meaning]:
    labels = {each.key: each.label for each in entry_form(game, shelf).inputs}
    if _priced_field(shelf):
        labels[COST] = "Cost"
    names = headings("name, profile, item, model, fighter, class, gear, equipment, weapon")
    return [
        Meaning("name", "Name", names),
        *(
            Meaning(key, label, headings(key, label, OTHER_HEADINGS.get(key, key)))
            for key, label in labels.items()
        ),
    ]


def catalogue_layout(opened: Opened, game: AnyGame, shelf: Shelf, pointers: Pointers) -> Layout:
    if not opened.sheets:
        raise Refusal("A catalogue is a table: send CSV, xlsx or ods.", field="file")
    known = meanings(game, shelf)
    sheet = chosen_sheet(opened.sheets, known, pointers.sheet)
    return lay_out(opened.sheets, sheet, known, pointers)


def read(layout: Layout, shelf: Shelf, game: AnyGame, book: Rulebook, asks: Questions) -> Stock:
    """Takes every row that can be read, and names the rest."""
    if not layout.has("name"):
        raise Refusal("No column is headed Name. Say which column holds the names.")
    lines = [line for line in layout.below() if not line.is_rule]
    layout.check(lines)
    reader = _Reader(layout, lines, Stock(shelf, warnings=list(layout.warnings())), game, book)
    stock, problems = reader.stock, []
    stock.warnings += [line.skipped("it is above the headings") for line in layout.above()]
    for line in lines:
        try:
            reader.take(line)
        except Refusal as refusal:
            problems.append(f"{refusal.message} {quoted(line.text('name'))} is left out.")
    if not (stock.entries or stock.prices):
        raise Refusal(problems[0] if problems else "No rows were found to add or to price.")
    stock.warnings[:0] = problems
    if any(entry.is_new for entry in stock.entries.values()):
        reader.name_a_leader(asks)
        stock.warnings += reader.what_is_missing()
    stock.warnings = list(dict.fromkeys(stock.warnings))
    return stock


class _Reader:
    def __init__(
        self, layout: Layout, lines: Sequence[SheetRow], stock: Stock, game: AnyGame, book: Rulebook
    ) -> None:
        self.layout, self.stock, self.shelf = layout, stock, stock.shelf
        self.form = entry_form(game, self.shelf)
        self.added, self.listed = added_to(self.shelf, game, book), self.shelf.entries(book)
        self.names = {name_key(name): name for name in self.listed}
        self.priced = _priced_field(self.shelf)
        self.seen: dict[tuple[str, str], int] = {}
        self.kinds = {name_key(each): each for each in self.shelf.choices.get(self.shelf.open, ())}
        self.paths: dict[tuple[str, ...], list[tuple[str, ...]]] = defaultdict(list)
        for price in book.prices():
            self.paths[price.path[: len(self.shelf.path) + 1]].append(price.path)
        self.kinds_of: dict[str, set[str]] = defaultdict(set)
        for line in lines:
            self.kinds_of[name_key(line.text("name"))].add(self._kind(line))

    def take(self, line: SheetRow) -> None:
        warn = self.stock.warnings.append
        if line.is_total or line.repeats_headings or not line.text("name"):
            return warn(line.skipped("it is a total or a heading, or has no name"))
        if len(set(line.filled)) == 1 and self.layout.has(COST):
            return warn(line.skipped("it looks like a heading or a note"))
        line.check_for_errors()
        name = self._name(line)
        key = (name, folded(line.text(self.priced)))
        if first := self.seen.get(key):
            raise Refusal(f"{line.place}: {quoted(name)} is in row {first} too.")
        if name in self.listed and name not in self.added and not self.shelf.is_correctable:
            self._reprice(line, name)
        else:
            self._add(line, name)
        self.seen[key] = line.number
        return None

    def name_a_leader(self, questions: Questions) -> None:
        """Nobody could found a crew from a list of profiles that has none."""
        entries, leader = self.stock.entries, self.shelf.leader
        kept = (self.form.values(each) for name, each in self.listed.items() if name not in entries)
        if not leader or any(
            _has(v, leader) for v in (*kept, *(e.values for e in entries.values()))
        ):
            return
        dearest = max(entries.values(), key=lambda entry: entry.values.get(COST, 0))
        name = questions.ask(
            "leader", "Which profile is the Leader?", options(entries), dearest.name
        )
        entries[name] = replace(entries[name], values={**entries[name].values, **leader})

    def what_is_missing(self) -> list[str]:
        unread = [each for each in self.form.inputs if not self.layout.has(each.key)]
        stats = [each.label for each in unread if each.default is None and isinstance(each, Count)]
        rest = [each.label for each in unread if each.label not in stats]
        told = {
            "With no column, these are shown as – until you fill them in": stats,
            "With no column, these start at a default": rest,
        }
        return [f"{text}: {', '.join(labels)}." for text, labels in told.items() if labels]

    def _kind(self, line: SheetRow) -> str:
        text = "" if is_blank(line.text(self.shelf.open)) else line.text(self.shelf.open)
        return self.kinds.setdefault(name_key(text), text)

    def _name(self, line: SheetRow) -> str:
        """One that stands in two categories is told apart by them."""
        written, kind = line.text("name"), self._kind(line)
        name = written.strip(FOOTNOTE) or written
        if name != written:
            self.stock.warnings.append("Footnote marks, such as *, are left off the names.")
        known = self.listed.get(self.names.get(name_key(name), ""))
        is_that = known is not None and getattr(known, self.shelf.open, "") == kind
        if kind and len(self.kinds_of[name_key(name)]) > 1 and not is_that:
            name = f"{name} ({kind[: max(3, LONGEST_NAME - len(name) - 3)]})"
        with refused_at(line.where("name")):
            key = name_key(name) or name
            return self.names.get(key) or self.names.setdefault(key, check_name(name, ""))

    def _reprice(self, line: SheetRow, name: str) -> None:
        """The book's own entries can change in price alone."""
        within = {path[-1]: path for path in self.paths[*self.shelf.path, name]}
        wanted = line.text(self.priced) if self.priced else name if self.shelf.bare else COST
        path, cost = within.get(same_name(wanted, within)), line.whole(COST)
        if path is None or cost is None:
            self.stock.warnings.append(line.skipped("the book lists it, and it gives no new price"))
            return
        self.stock.prices[path] = cost
        if any(line.text(i.key) for i in self.form.inputs if i.key not in (COST, self.priced)):
            self.stock.warnings.append(
                "Where the book lists a name already, only its price is read."
            )

    def _add(self, line: SheetRow, name: str) -> None:
        earlier, old, inputs = self.stock.entries.get(name), self.listed.get(name), self.form.inputs
        values = {i.key: _value(i, line) for i in inputs if not is_blank(line.text(i.key))}
        if self.shelf.open in values:
            values[self.shelf.open] = self._kind(line)
        if self.priced and (cost := line.whole(COST)) is not None:
            so_far = [earlier.values.get(self.priced, "")] if earlier else []
            values[self.priced] = ", ".join(
                [*so_far, f"{line.text(self.priced) or ONLY_SET} {cost}"]
            )
        if not old and COST not in values and any(each.key == COST for each in inputs):
            raise Refusal(f"{line.where(COST)}: {quoted(name)} needs a cost.")
        before = (
            earlier.values if earlier else self.form.values(old) if old else self.shelf.follower
        )
        values = {**before, **values}
        try:
            self.form.data(values, within="values")
        except Refusal as refusal:
            key = refusal.field.removeprefix("values.")
            place = line.where(key) if self.layout.has(key) else line.place
            raise Refusal(f"{place}: {refusal.message}") from None
        self.stock.entries[name] = Entry(line.number, name, values, is_new=not old)


def _has(values: Values, wanted: Any) -> bool:
    def listed(value: Any) -> Iterable[Any]:
        return value if isinstance(value, list) else [value]

    return all({*listed(each)} <= {*listed(values.get(key))} for key, each in wanted.items())


def _priced_field(shelf: Shelf) -> str:
    """The field of names with a price each, if there is one. A sheet gives each its own row."""
    fields = shelf.model.model_fields
    return next((key for key in fields if get_origin(fields[key].annotation) is dict), "")


def _value(asked: Input, line: SheetRow) -> Any:
    text = line.text(asked.key)
    match asked:
        case Count():
            number = line.whole(asked.key)
            with refused_at(line.where(asked.key)):
                return asked.clean(number)
        case Check() if folded(text) in (*YES, *NO, ""):
            return folded(text) not in NO
        case Check():
            raise Refusal(f"{line.where(asked.key)}: {quoted(text)} is not yes or no.")
        case Pick():
            return _option(asked, text, line)
        case Picks():
            return [_option(asked, each, line) for each in parted(text.replace("/", ","))]
    return text


def _option(asked: Pick | Picks, text: str, line: SheetRow) -> str:
    keys = {option.label: option.key for option in asked.options}
    near = [label for label in keys if nearest_name(text, [label])]
    if label := same_name(text, keys) or (near[0] if len(near) == 1 else ""):
        return keys[label]
    raise Refusal(f"{line.where(asked.key)}: {quoted(text)} is not one of {', '.join(keys)}.")
