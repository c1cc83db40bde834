"""Finding the table in a workbook: which sheet, which row of headings, and what each column is."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rosters.files.sheets import Shape, Sheet, letter
from rules.engine.loose_text import folded, number_in, quoted, whole_number
from rules.engine.refusal import Refusal

IGNORE = "ignore"
NO_HEADER = 0
LAST_HEADER = 40
_TOTAL = re.compile(
    r"((grand|sub|gang|crew|warband) ?)?(totals?|sum|summe|gesamt)"
    r"( (cost|value|credits|points|pts|gold|caps|rating|spent))?( \d+)?"
)
_ERROR = re.compile(r"#([A-ZÄÖÜÉ/0 _]{3,12}[!?]|N/A|NV)|Err:\d{3}")


@dataclass(frozen=True)
class Meaning:
    """What a column can hold, and its usual `headings`, best first. Some take `many` columns."""

    key: str
    label: str
    headings: Sequence[str] = ()
    many: bool = False


@dataclass(frozen=True, kw_only=True)
class Pointers:
    """What somebody has said about a table. The rest is guessed. `columns` go by letter."""

    sheet: str = ""
    shape: str = ""
    header: int | None = None
    columns: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Column:
    """`place` is where it is in the file, which may lie the other way round."""

    letter: str
    heading: str
    sample: str
    meaning: str
    place: str

    def __str__(self) -> str:
        if self.place and self.heading:
            return f"{self.place} ({self.heading[:40]})"
        return self.place or self.heading


@dataclass(frozen=True)
class SheetRow:
    """A row that is not blank, with its cells by column letter.

    Those that are `merged` with the cell above hold its text.
    """

    number: int
    place: str
    cells: Mapping[str, str]
    columns: Sequence[Column]
    merged: Collection[str] = ()

    def __str__(self) -> str:
        return f"{self.place} ({quoted(' '.join(self.filled))})"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells.values() if cell]

    def texts(self, meaning: str) -> list[str]:
        return [self.cells.get(c.letter, "") for c in self.columns if c.meaning == meaning]

    def text(self, meaning: str) -> str:
        return next(filter(None, self.texts(meaning)), "")

    def numbers(self, meaning: str) -> list[int]:
        read = (
            whole_number(self.cells.get(c.letter, ""), f"{self.place}, {c}")
            for c in self.columns
            if c.meaning == meaning
        )
        return [number for number in read if number is not None]

    def whole(self, meaning: str) -> int | None:
        return next(iter(self.numbers(meaning)), None)

    def where(self, meaning: str) -> str:
        column = next((c for c in self.columns if c.meaning == meaning), None)
        return f"{self.place}, {column}" if column else self.place

    def skipped(self, why: str) -> str:
        return f"{self} is skipped: {why}."

    def check_for_errors(self) -> None:
        for column in (each for each in self.columns if each.meaning != IGNORE):
            if _ERROR.fullmatch(cell := self.cells.get(column.letter, "")):
                raise Refusal(f"{self.place}, {column}: the formula there gives {quoted(cell)}.")

    @property
    def has_a_type(self) -> bool:
        kind = self.text("type")
        return bool(self.text("name") and kind and number_in(kind) is None)

    @property
    def is_total(self) -> bool:
        label = folded(self.text("name") or self.filled[0])
        return bool(_TOTAL.fullmatch(label)) and not self.has_a_type

    @property
    def is_rule(self) -> bool:
        return not any(cell.strip("-=:_*– ") for cell in self.filled)

    @property
    def repeats_headings(self) -> bool:
        headings = [(c.heading, self.cells.get(c.letter, "")) for c in self.columns if c.heading]
        return bool(headings) and all(a.casefold() == b.casefold() for a, b in headings)


@dataclass(frozen=True)
class Layout:
    sheets: Sequence[Sheet]
    sheet: Sheet
    header: int
    columns: Sequence[Column]
    meanings: Sequence[Meaning]

    def has(self, meaning: str) -> bool:
        return any(column.meaning == meaning for column in self.columns)

    def above(self) -> Iterator[SheetRow]:
        return self._lines(1, self.header - 1)

    def below(self) -> Iterator[SheetRow]:
        return self._lines(self.header + 1, len(self.sheet.rows))

    def check(self, lines: Sequence[SheetRow]) -> None:
        """Refuse a mapping that says two things, or lines whose cells have slipped."""
        for meaning in self.meanings:
            same = [column for column in self.columns if column.meaning == meaning.key]
            if same[1:] and not meaning.many:
                raise Refusal(f"Both {same[0]} and {same[1]} are set to “{meaning.label}”.")
        if not self.header:
            return
        rows, width = self.sheet.rows, len(self.sheet.rows[self.header - 1])
        for line in lines:
            if any(rows[line.number - 1][width:]):
                raise Refusal(
                    f"{line.place} has more cells than there are headings. "
                    "A cell that holds the separator needs quotation marks around it."
                )
        short = [line for line in lines if len(line.cells) < width]
        is_cut = self.sheet.ends_abruptly and lines[1:] and short == [*lines[-1:]]
        if is_cut and not short[0].is_total:
            raise Refusal(
                f"{short[0].place} stops short, so the file looks cut off. "
                "If it is whole, end it with a line break."
            )

    def warnings(self) -> Iterator[str]:
        sheet = self.sheet
        if others := [quoted(each.name) for each in self.sheets if each.name != sheet.name]:
            yield f"Only the sheet {quoted(sheet.name)} is read, not {', '.join(others)}."
        if sheet.shape is Shape.COLUMNS:
            yield "The entries run across the page, so each column is read as one."
        if unread := [str(c) for c in self.columns if c.meaning == IGNORE and c.sample]:
            yield f"Not read: {', '.join(unread)}."
        yield from (told for top, told in sheet.merges if top > self.header)

    def _lines(self, first: int, last: int) -> Iterator[SheetRow]:
        for number in range(first, last + 1):
            if any(row := self.sheet.rows[number - 1]):
                cells = {letter(n): cell for n, cell in enumerate(row)}
                merged = self.sheet.merged.get(number, ())
                yield SheetRow(number, self.sheet.row_name(number), cells, self.columns, merged)


def chosen_sheet(sheets: Sequence[Sheet], meanings: Sequence[Meaning], name: str) -> Sheet:
    """A hidden sheet is read only if it is asked for, or if there is no other."""
    named = [sheet for sheet in sheets if name in ("", sheet.name)]
    if not named:
        raise Refusal(f"There is no sheet called {quoted(name)}.", field="sheet")
    return max(named, key=lambda sheet: (not sheet.is_hidden, best_header(sheet, meanings)[0]))


def lay_out(
    sheets: Sequence[Sheet], sheet: Sheet, meanings: Sequence[Meaning], pointers: Pointers
) -> Layout:
    if sheet.headings:
        header, headings = NO_HEADER, sheet.headings
    else:
        header = best_header(sheet, meanings)[1] if pointers.header is None else pointers.header
        if not 0 <= header <= len(sheet.rows):
            raise Refusal(f"The sheet has no row {header}.", field="header")
        headings = sheet.rows[header - 1] if header else []
    guessed, columns, body = recognised(headings, meanings), [], sheet.rows[header:]
    for n in range(max(map(len, sheet.rows))):
        heading = "".join(headings[n : n + 1])
        cells = [row[n] for row in body if any(row[n : n + 1])]
        if cells or (heading and header):
            meaning = pointers.columns.get(letter(n), guessed.get(n, IGNORE))
            sample = ", ".join(cells[:3])[:60]
            columns.append(Column(letter(n), heading, sample, meaning, sheet.column_name(n)))
    keys, letters = [IGNORE, *(each.key for each in meanings)], {c.letter for c in columns}
    for place, meaning in pointers.columns.items():
        if place not in letters:
            raise Refusal(f"The sheet has no column {quoted(place)}.", field="columns")
        if meaning not in keys:
            raise Refusal(f"A column can hold: {', '.join(keys)}.", field="columns")
    return Layout(sheets, sheet, header, columns, meanings)


def best_header(sheet: Sheet, meanings: Sequence[Meaning]) -> tuple[int, int]:
    """How many headings the likeliest row has, and its number."""
    scores = [len(set(recognised(row, meanings).values())) for row in sheet.rows[:LAST_HEADER]]
    best = max(scores, default=0)
    return best, scores.index(best) + 1 if best else NO_HEADER


def recognised(row: Sequence[str], meanings: Iterable[Meaning]) -> dict[int, str]:
    """Each meaning in turn takes the column that has the best of its headings."""
    left: dict[str, list[int]] = {}
    for n, cell in enumerate(row):
        for form in _forms(cell) if 0 < len(cell) < 60 else ():
            left.setdefault(form, []).append(n)
    found: dict[int, str] = {}
    for meaning in meanings if left else ():
        free = [n for name in meaning.headings for n in left.get(name, ()) if n not in found]
        found |= dict.fromkeys(free if meaning.many else free[:1], meaning.key)
    return found


def _forms(heading: str) -> set[str]:
    """`Cost (credits)`, `fighterName` and `Weapon 2` are known by their plainer forms."""
    plain = re.sub(r"[(\[].*|\d+$", "", heading)
    forms = {folded(form).replace(" ", "") for form in (heading, plain)}
    return {heading} if heading == "#" else forms


def headings(*words: str) -> list[str]:
    """Headings as they are compared. One string may hold several, with commas between."""
    return [folded(each).replace(" ", "") for listed in words for each in listed.split(",")]
