"""A paper slip with a place for every answer that the wizard will want."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from campaigns.transfer.printing import asking
from rules.engine.crew import Crew
from rules.engine.fields import Check, Count, Input, Pick, Picks
from rules.engine.game import AnyGame
from rules.engine.prompts import GridRow

MOST_TICKS, FEW_COLUMNS = 10, 4
BLANK_LINES, SPARE_LINES = 16, 2


@dataclass(frozen=True)
class Question:
    """With `options`, each has a box. Otherwise `blank` is "tick", "number" or "words"."""

    label: str
    blank: str = "words"
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class SlipRow:
    """A fighter's row. A cell is a kind of blank, or empty where that is not asked of them."""

    name: str
    remark: str
    cells: list[str]


@dataclass(frozen=True)
class Slip:
    terms: list[Question]
    text: str
    columns: list[str]
    lines: list[SlipRow]
    groups: dict[str, list[Question]]

    @property
    def blocks(self) -> list[list[SlipRow]]:
        """With few columns, the lines go in two blocks side by side."""
        if len(self.columns) > FEW_COLUMNS:
            return [self.lines]
        half = (len(self.lines) + 1) // 2
        return [self.lines[:half], self.lines[half:]]


def slip_for(game: AnyGame, book: Any, crew: Crew | None) -> Slip:
    """With no crew, the names are left for the player to write."""
    asked_of = crew or asking.stand_in(game.key, game.version)
    grids = list(asking.grids(game, book, asked_of))
    rows = [row for grid in grids for row in grid.rows]
    fighters = {row.key: row for row in rows if row.key in asked_of.fighters}
    columns: dict[str, Question] = {}
    for row in fighters.values():
        columns |= {key: each for key, each in _columns(row).items() if key not in columns}
    blanks = [column.blank for column in columns.values()]
    lines = [_line(row, columns) for row in fighters.values()] if crew else []
    spare = max(SPARE_LINES, BLANK_LINES * (not crew)) if columns else 0

    groups = _groups((row for row in rows if row.key not in fighters), asked_of, named=bool(crew))
    labels = tuple(question.label for questions in groups.values() for question in questions)
    if rarer := [Question(line) for line in game.slip_lines if not line.startswith(labels)]:
        groups["If it came up"] = rarer
    return Slip(
        terms=[_question(pick) for pick in asking.terms(game, asked_of)],
        text=grids[0].text if grids else "",
        columns=[column.label for column in columns.values()],
        lines=lines + [SlipRow("", "", blanks)] * spare,
        groups=groups,
    )


def _columns(row: GridRow) -> dict[str, Question]:
    """Each option of a pick is a column to tick."""
    found: dict[str, Question] = {}
    for field in row.inputs:
        if isinstance(field, Pick):
            found |= {f"{field.key} {o.key}": Question(o.label, "tick") for o in field.options}
        else:
            found[field.label] = _question(field)
    return found


def _line(row: GridRow, columns: dict[str, Question]) -> SlipRow:
    """One who is barred today may be fit by the time the slip is used, so keeps every blank."""
    own = columns if row.barred else _columns(row)
    cells = [column.blank if key in own else "" for key, column in columns.items()]
    return SlipRow(row.label, row.barred, cells)


def _groups(rows: Iterable[GridRow], crew: Crew, *, named: bool) -> dict[str, list[Question]]:
    """Each question once, under the first row that asks it."""
    groups: dict[str, list[Question]] = {}
    seen = set()
    for row in rows:
        for field in row.inputs:
            if (row.key, field.label) in seen:
                continue
            seen.add((row.key, field.label))
            is_who = isinstance(field, Pick) and any(o.key in crew.fighters for o in field.options)
            question = Question(field.label) if is_who and not named else _question(field)
            title = "Our score" if row.label == crew.name else row.label
            groups.setdefault(title, []).append(question)
    return groups


def _question(field: Input) -> Question:
    if isinstance(field, Pick | Picks) and len(field.options) <= MOST_TICKS:
        return Question(field.label, options=tuple(option.label for option in field.options))
    if isinstance(field, Check | Count):
        return Question(field.label, "tick" if isinstance(field, Check) else "number")
    return Question(field.label)
