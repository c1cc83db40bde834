"""A table or an entry while it is being edited: what was typed, right or wrong, ready to show."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from django.http import QueryDict

from campaigns.club.house_rules.selectors import percent
from rules.engine.dice import dice
from rules.engine.fields import Input, Values
from rules.engine.refusal import Refusal
from rules.engine.rulebook import TABLE_DICE, Row, Table
from rules.site.editing import MOST_ROWS, TableForm
from web.inputs import Bound, read_rows

FIRST_ROWS = ((1, 2), (3, 4), (5, 6))


def bound(
    inputs: Iterable[Input], values: Values, within: str, refusal: Refusal | None
) -> list[Bound]:
    """`within` is how a refusal names these inputs. A form's names keep dots for themselves."""
    errors = {refusal.field: refusal.message} if refusal else {}
    return [
        Bound(
            field,
            within.replace(".", "-"),
            values.get(field.key, field.default),
            errors.get(f"{within}.{field.key}", ""),
        )
        for field in inputs
    ]


@dataclass(frozen=True)
class ShownRow:
    span: str
    name: str
    odds: str
    inputs: list[Bound]
    is_open: bool


@dataclass
class TableDraft:
    """`table` is the one in force, unless this is a new one."""

    form: TableForm
    table: Table[Row] | None
    head: Values
    rows: list[Values]

    @classmethod
    def of(cls, form: TableForm, table: Table[Row] | None) -> Self:
        if table is None:
            return cls(form, None, {}, [{"low": low, "high": high} for low, high in FIRST_ROWS])
        return cls(form, table, form.head_of(table), [form.row.values(row) for row in table.rows])

    @classmethod
    def posted(cls, form: TableForm, table: Table[Row] | None, data: QueryDict) -> Self:
        typed = read_rows(data)
        rows = [typed[key] for n in range(MOST_ROWS + 1) if (key := f"rows-{n}") in typed]
        return cls(form, table, typed.get("head", {}), rows)

    def add_row(self) -> None:
        """It starts on the first face that has no result, if there is one."""
        if len(self.rows) >= MOST_ROWS:
            raise Refusal(f"A table holds at most {MOST_ROWS} rows.")
        free = (s for s in sorted(self._ways()) if not any(s in _scores(r) for r in self.rows))
        face = next(free, 0)
        self.rows.append({"low": face, "high": face})

    def remove_row(self, index: object) -> None:
        self.rows = [row for n, row in enumerate(self.rows) if n != index]

    def shown(self, refusal: Refusal | None) -> list[ShownRow]:
        ways, shown = self._ways(), []
        for n, row in enumerate(self.rows):
            inputs, scores = bound(self.form.row.inputs, row, f"rows.{n}", refusal), _scores(row)
            chance = sum(count for score, count in ways.items() if score in scores) / ways.total()
            is_open = not row.get("name") or any(each.error for each in inputs)
            shown.append(
                ShownRow(_span(scores), row.get("name", ""), percent(chance), inputs, is_open)
            )
        return shown

    def _ways(self) -> Counter[int]:
        name: Any = self.head.get("dice")
        if self.table and name == self.table.dice:
            return self.table.ways()
        return dice(name if name in TABLE_DICE else "D6").ways()


def _scores(row: Values) -> range:
    low, high = row.get("low"), row.get("high") or row.get("low")
    return range(low, high + 1) if isinstance(low, int) and isinstance(high, int) else range(0)


def _span(scores: range) -> str:
    if not scores or not scores[-1]:
        return "–"
    return str(scores[0]) if scores[0] == scores[-1] else f"{scores[0]}–{scores[-1]}"
