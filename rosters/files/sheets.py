"""Rows of text, from a workbook or from separated values."""

import csv
import json
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from io import StringIO
from itertools import islice, zip_longest
from string import ascii_uppercase

from rosters.files import workbook_reader
from rosters.files.limits import MOST_COLUMNS, MOST_ROWS, MOST_SHEETS
from rosters.files.workbook_reader import Range
from rules.engine.loose_text import is_blank, quoted, tidy
from rules.engine.refusal import Refusal
from web.apart import run_apart

SEPARATORS = "\t;|,"
MOST_SECONDS = 5
INERT = re.compile(r"^'(?=[=+\-@])")  # What keeps text from being taken for a formula.
TOO_LARGE = f"more than {MOST_ROWS:,} rows or {MOST_COLUMNS} columns"


class Shape(StrEnum):
    ROWS = "rows"
    COLUMNS = "columns"
    LIST = "list"


@dataclass(frozen=True)
class Sheet:
    """`text` is what it was read from, if it was. A list's `headings` are in none of its rows.

    `merged` gives the letters, in each row, of cells that are one with the cell above, and
    `merges` says what became of each range, with the number of its first row.
    """

    name: str
    rows: list[list[str]]
    text: str = ""
    is_hidden: bool = False
    shape: Shape = Shape.ROWS
    headings: Sequence[str] = ()
    merged: Mapping[int, Collection[str]] = field(default_factory=dict)
    merges: Sequence[tuple[int, str]] = ()

    @property
    def ends_abruptly(self) -> bool:
        return self.text[-1:] not in "\r\n"

    def turned(self) -> "Sheet":
        rows = [list(column) for column in zip_longest(*self.rows, fillvalue="")]
        return Sheet(self.name, rows, shape=Shape.COLUMNS, merges=self.merges)

    def row_name(self, number: int) -> str:
        if self.shape is Shape.COLUMNS:
            return f"Column {letter(number - 1)}"
        return f"{'Line' if self.shape is Shape.LIST else 'Row'} {number}"

    def column_name(self, index: int) -> str:
        names = {Shape.ROWS: f"column {letter(index)}", Shape.COLUMNS: f"row {index + 1}"}
        return names.get(self.shape, "")


def letter(index: int) -> str:
    rounds, place = divmod(index, len(ascii_uppercase))
    return (letter(rounds - 1) if rounds else "") + ascii_uppercase[place]


def parted(text: str) -> list[str]:
    """The entries of a list in one cell. A comma inside brackets parts nothing."""
    parts = re.findall(r"(?:\([^()]*\)|[^,;|])+", text.replace(" + ", ","))
    return [part.strip() for part in parts if not is_blank(part.strip())]


def from_workbook(raw: bytes, warnings: list[str]) -> list[Sheet]:
    try:
        read = run_apart(workbook_reader.__name__, raw, seconds=MOST_SECONDS)
    except subprocess.SubprocessError:
        raise Refusal(
            f"This workbook cannot be read: it is damaged, or has a sheet of {TOO_LARGE}. "
            "Try copying its cells and pasting them."
        ) from None
    found = json.loads(read)
    if len(found) > MOST_SHEETS:
        raise Refusal(f"A workbook can have at most {MOST_SHEETS} sheets.")
    sheets = [_unmerged(**each) for each in found if each["rows"]]
    for name in (each["name"] for each in found if each["rows"] is None):
        problem = f"The sheet {quoted(tidy(name))} has too much text, or {TOO_LARGE}"
        if not sheets:
            raise Refusal(f"{problem}.")
        warnings.append(f"{problem}, so it is skipped.")
    if not sheets:
        raise Refusal("This workbook is empty.")
    return sheets


def _unmerged(name: str, rows: list[list[str]], is_hidden: bool, merges: list[Range]) -> Sheet:
    """A cell that is merged down the page is copied into each of its rows."""
    rows, merged, told = _tidied(rows), defaultdict(set), []
    for (top, left), (bottom, right) in merges:
        if top >= len(rows) or left >= len(rows[top]) or not (text := rows[top][left]):
            continue
        for below in range(top + 1, min(bottom + 1, len(rows))):
            if rows[below][left]:
                break
            rows[below][left] = text
            merged[below + 1].add(letter(left))
        cells = f"{letter(left)}{top + 1} to {letter(right)}{bottom + 1}"
        where = "each of those rows" if bottom > top else f"column {letter(left)} alone"
        told.append((top + 1, f"Cells {cells} are merged, so {quoted(text)} is read in {where}."))
    return Sheet(tidy(name) or "Sheet", rows, is_hidden=is_hidden, merged=merged, merges=told)


def from_text(text: str) -> Sheet:
    if declared := re.match(r'"?sep=([^\w\r\n" ])"?[^\r\n]*', text, re.IGNORECASE):
        text = text[declared.end() :]
    try:
        separator = declared[1] if declared else max(SEPARATORS, key=lambda s: _evenness(text, s))
        # Only an unclosed quotation mark would swallow this last row.
        *rows, last = _rows(f"{text}\n\0", separator, MOST_ROWS + 3)
    except csv.Error:
        raise Refusal("A cell is too long. Is a quotation mark left open?") from None
    if len(rows) > MOST_ROWS + 1 or any(any(row[MOST_COLUMNS:]) for row in rows):
        raise Refusal(f"This file has {TOO_LARGE}.")
    if last != ["\0"]:
        raise Refusal(f"Row {len(rows) + 1} leaves a quotation mark open. Is the file cut off?")
    cells = _tidied([row[:MOST_COLUMNS] for row in rows])
    return Sheet("Text", cells, text)


def _rows(text: str, separator: str, most: int) -> list[list[str]]:
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return list(islice(reader, most))


def _evenness(text: str, separator: str) -> tuple[int, int]:
    """The right separator splits most rows, and splits them alike."""
    widths = Counter(len(row) for row in _rows(text[:20_000], separator, 100) if len(row) > 1)
    return widths.total() + max(widths.values(), default=0), max(widths, default=0)


def _tidied(rows: list[list[str]]) -> list[list[str]]:
    """Lines within a cell become a list, as they nearly always are."""
    return [
        [cell and INERT.sub("", tidy(re.sub(r"[\r\n]+", ", ", cell.strip()))) for cell in row]
        for row in rows
    ]
