"""What a row's model costs. What each column means is decided once, for the whole sheet."""

import re
from collections.abc import Sequence

from rosters.files.layouts import IGNORE, Layout, SheetRow
from rosters.files.questions import Questions
from rules.engine.loose_text import folded, number_in
from rules.engine.refusal import Refusal


class Costs:
    """`rows` are those of models, each with how many it lists."""

    def __init__(self, layout: Layout, rows: Sequence[tuple[SheetRow, int]], questions: Questions):
        named = {c.meaning: c for c in reversed(layout.columns)}
        parts = [column for column in layout.columns if column.meaning == "part"]
        self.includes_parts = self.total_is_each = False
        if parts and "cost" in named:
            listed = ", ".join(f"“{part.heading or part.letter}”" for part in parts)
            has_base = any(re.match("base|hire|fighter|model", folded(c.heading)) for c in parts)
            self.includes_parts = has_base or _is_a_sum([line for line, _ in rows])
            if not all(line.text("total") for line, _ in rows):
                text = f"Does {named['cost']} already include {listed}?"
                self.includes_parts = questions.whether("parts", text, guess=self.includes_parts)

        several = [(line, count) for line, count in rows if count > 1]
        if totals := [(self._each(r), t, n) for r, n in several if (t := r.whole("total"))]:
            is_each = any(each == total for each, total, _ in totals)
            if not all(each and each * count == total for each, total, count in totals):
                text = f"Where a row lists several, is {named['total']} the cost of each?"
                self.total_is_each = questions.whether("total-each", text, guess=is_each)
        self.cost_is_each = True
        column = named.get("cost")
        is_unclear = any(line.text("cost") and not line.text("total") for line, _ in several)
        if column and is_unclear and not re.search("(?i)each|unit|per", column.heading):
            text = f"Where a row lists several, is {column} the cost of each?"
            self.cost_is_each = questions.whether("cost-each", text, guess=True)

    def of_one(self, line: SheetRow, count: int = 1) -> int | None:
        """With its gear. A total wins over any parts."""
        meaning, cost, is_each = "total", line.whole("total"), self.total_is_each
        if cost is None:
            meaning, cost, is_each = "cost", self._each(line), self.cost_is_each
        if cost is None or is_each:
            return cost
        if cost % count:
            raise Refusal(f"{line.where(meaning)}: {cost} does not share out among {count}.")
        return cost // count

    def _each(self, line: SheetRow) -> int | None:
        cost, parts = line.whole("cost"), line.numbers("part")
        if cost is None:
            return sum(parts) if parts else None
        return cost if self.includes_parts else cost + sum(parts)


def _is_a_sum(lines: Sequence[SheetRow]) -> bool:
    """Whether in every row the cost is what two or more other columns come to."""
    for meanings in (["part"], ["part", IGNORE]):
        rows = [
            (line.whole("cost"), [number_in(t) or 0 for m in meanings for t in line.texts(m)])
            for line in lines
        ]
        has_several = any(sum(map(bool, parts)) > 1 for _, parts in rows)
        if has_several and all(cost in (None, sum(parts)) for cost, parts in rows):
            return True
    return False
