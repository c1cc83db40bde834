"""Rows as CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Cell = str | int | None

# Where a comma is the decimal mark, a spreadsheet starts a new cell at any semicolon or line break.
FORMULA = re.compile(r"(^|[;\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


def as_csv(rows: Iterable[Sequence[Cell]], separator: str = ",") -> bytes:
    """Excel needs the byte order mark to read the file as UTF-8."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([*map(_inert, row)] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: Cell) -> Cell:
    return FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
