"""The rules' inputs in an HTML form. Each is named `kind.row.key`, so a form explains itself."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.http import QueryDict

from rules.engine.fields import Count, Input, Option, Pick, Picks, Values

MOST_STEPS = 100
LONG_LIST = 24


@dataclass(frozen=True)
class Bound:
    """An input ready for its template."""

    input: Input
    row: str
    value: Any
    error: str

    @property
    def name(self) -> str:
        return f"{'figure' if self.may_be_blank else self.input.kind}.{self.row}.{self.input.key}"

    @property
    def groups(self) -> list[tuple[str, list[Option]]]:
        options = self.input.options if isinstance(self.input, Pick | Picks) else ()
        return [(group, list(run)) for group, run in groupby(options, lambda o: o.group)]

    @property
    def may_be_blank(self) -> bool:
        return isinstance(self.input, Count) and self.input.default is None

    @property
    def is_stepper(self) -> bool:
        return isinstance(self.input, Count) and self.input.high <= MOST_STEPS

    @property
    def is_long(self) -> bool:
        return isinstance(self.input, Picks) and len(self.input.options) > LONG_LIST


def read_rows(data: QueryDict) -> dict[str, Values]:
    """Each row's values. An unticked box arrives as the empty hidden input before it."""
    rows: dict[str, Values] = defaultdict(dict)
    for name, texts in data.lists():
        match name.split("."):
            case ["check", row, key]:
                rows[row][key] = any(texts)
            case ["count", row, key]:
                rows[row][key] = number(texts[-1] or "0")
            case ["figure", row, key]:
                rows[row][key] = number(texts[-1]) if texts[-1] else None
            case ["text", row, key]:
                rows[row][key] = texts[-1]
            case ["pick", row, key]:
                rows[row][key] = texts[-1] or None
            case ["picks", row, key]:
                rows[row][key] = [text for text in texts if text]
    return dict(rows)


def read_version(data: QueryDict) -> int:
    """The version that a form was drawn from. One that is missing is simply stale."""
    version = number(data.get("version", ""))
    return version if isinstance(version, int) else -1


def number(text: str) -> object:
    """A whole number, or else the text, for the input's own check to refuse."""
    with suppress(ValueError):
        return int(text)
    return text
