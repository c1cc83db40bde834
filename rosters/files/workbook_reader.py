"""A program that turns a workbook on standard input into rows of text on standard output.

Calamine sizes a sheet by its farthest cell, and aborts the process if that much memory is not to
be had. A file of 2 KB can ask for terabytes, so it is never opened in the server's own process.
"""

import json
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from rosters.files.limits import (
    MEGABYTE,
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_SHEETS,
    MOST_UNPACKED,
)
from web.apart import cap_memory

MOST_MEMORY = 256 * MEGABYTE
MOST_CELLS = MOST_ROWS * MOST_COLUMNS
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
Range = tuple[tuple[int, int], tuple[int, int]]


def rows_of(sheet: CalamineSheet) -> list[list[str]] | None:
    last_row, last_column = sheet.end or (0, 0)
    if last_row >= MOST_ROWS or last_column >= MOST_COLUMNS:
        return None
    return [
        [f"{cell:.12g}" if isinstance(cell, float) else str(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]


def with_errors_as_text(parts: dict[str, bytes]) -> BytesIO:
    """Calamine gives an error such as #REF! as a blank."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, part in parts.items():
            as_text = re.sub(rb'(<(?:\w+:)?c [^<>]{0,99}\bt=["\'])e\b', rb"\1str", part)
            archive.writestr(name, as_text.replace(b' office:string-value=""', b""))
    return BytesIO(buffer.getvalue())


def merges_in_ods(content: bytes) -> dict[str, list[Range]]:
    """Calamine lists only those of Excel's files."""
    tables = fromstring(content).iter(f"{TABLE}table") if b"-spanned" in content else ()
    return {table.get(f"{TABLE}name", ""): list(_spans(table)) for table in tables}


def _spans(table: Element) -> Iterator[Range]:
    def many(element: Element, what: str) -> int:
        return int(element.get(f"{TABLE}number-{what}", 1))

    top = 0
    for row in table.iter(f"{TABLE}table-row"):
        left = 0
        for cell in row:
            down, across = many(cell, "rows-spanned"), many(cell, "columns-spanned")
            if down * across > 1:
                yield (top, left), (top + down - 1, left + across - 1)
            left += many(cell, "columns-repeated")
        top += many(row, "rows-repeated")


def main() -> None:
    """Print the sheets, visible ones first. One that is too large has null for its rows."""
    cap_memory(MOST_MEMORY)
    with ZipFile(BytesIO(sys.stdin.buffer.read())) as archive:
        parts = {name: archive.open(name).read(MOST_UNPACKED) for name in archive.namelist()}
    workbook = CalamineWorkbook.from_filelike(with_errors_as_text(parts))
    ods_merges = merges_in_ods(parts.get("content.xml", b""))
    listed = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    listed.sort(key=lambda each: each.visible != SheetVisibleEnum.Visible)
    sheets, cells, letters = [], 0, 0
    for each in listed[: MOST_SHEETS + 1]:
        sheet = workbook.get_sheet_by_name(each.name)
        rows = rows_of(sheet)
        more_cells = sum(map(len, rows or ()))
        more_letters = sum(len(cell) for row in rows or () for cell in row)
        fits = cells + more_cells <= MOST_CELLS and letters + more_letters <= MOST_BYTES
        sheets.append(
            {
                "name": each.name,
                "rows": rows if fits else None,
                "is_hidden": each.visible != SheetVisibleEnum.Visible,
                "merges": (sheet.merged_cell_ranges or ods_merges.get(each.name, []))[:MOST_ROWS],
            }
        )
        cells, letters = cells + more_cells * fits, letters + more_letters * fits
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    main()
