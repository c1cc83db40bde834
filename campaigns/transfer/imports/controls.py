"""The guesses on a preview page, as inputs that change them.

Each input is named after the choices that it depends on. When another sheet is picked, what was
sent about the old one's columns is under names that nobody asks for, so they are guessed anew.
An input with a fixed name comes with its guess, and counts as a choice only if it differs.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from hashlib import sha256

from django.http import QueryDict

from rosters.files import matching
from rosters.files.layouts import IGNORE, LAST_HEADER, NO_HEADER, Layout, Pointers
from rosters.files.previews import Choices, Preview
from rosters.files.roster_columns import shapes_of
from rosters.files.sheets import Shape
from rules.engine.fields import Check, Input, Option, Pick, options
from rules.engine.game import AnyGame
from rules.engine.rulebook import Rulebook
from web.inputs import Bound

ANSWER = "answer."
SHAPES = {
    Shape.ROWS: "A table, one to a row",
    Shape.COLUMNS: "A table, one to a column",
    Shape.LIST: "A list, as in a chat",
}


class Controls:
    def __init__(self, data: QueryDict) -> None:
        self.data = data

    def chosen(self, name: str) -> str:
        value = self.data.get(name, "")
        return "" if value == self.data.get(f"guess.{name}") else value

    def answers(self) -> dict[str, str]:
        names = (name for name in self.data if name.startswith(ANSWER))
        return {name.removeprefix(ANSWER): said for name in names if (said := self.chosen(name))}

    def laid_out(self, lay_out: Callable[[Pointers], Layout]) -> Layout:
        layout = lay_out(pointers := Pointers(sheet=self._values("book").get("sheet") or ""))
        shape = self._values(_scope([layout.sheet.name])).get("shape") or layout.sheet.shape
        layout = lay_out(pointers := Pointers(sheet=layout.sheet.name, shape=shape))
        rows = {option.key: int(option.key) for option in _header_options(layout)}
        header = self._values(_sheet_scope(layout)).get("header", "")
        layout = lay_out(pointers := replace(pointers, header=rows.get(header)))
        letters, sent = {c.letter for c in layout.columns}, self._values(_column_scope(layout))
        return lay_out(replace(pointers, columns={k: sent[k] for k in letters & sent.keys()}))

    def table(self, layout: Layout, *, is_roster: bool) -> list[Bound]:
        now, shown = layout.sheet, []
        sheets = (Option(s.name, s.name + " (hidden)" * s.is_hidden) for s in layout.sheets)
        if layout.sheets[1:]:
            shown.append(
                Bound(Pick("sheet", "Sheet", (*sheets,), default=""), "book", now.name, "")
            )
        if is_roster:
            shapes = shapes_of(next(each for each in layout.sheets if each.name == now.name))
            pick = Pick("shape", "It is", tuple(Option(s, SHAPES[s]) for s in shapes), default="")
            shown.append(Bound(pick, _scope([now.name]), now.shape, ""))
        if now.shape is not Shape.LIST:
            header = Pick("header", "Headings", _header_options(layout), default="")
            shown.append(Bound(header, _sheet_scope(layout), str(layout.header), ""))
        return shown

    def columns(self, layout: Layout) -> list[Bound]:
        offered = (Option(IGNORE, "Not read"), *(Option(m.key, m.label) for m in layout.meanings))
        shown = () if layout.sheet.shape is Shape.LIST else layout.columns
        labels = (
            f"{c.place.removeprefix('column ')}: {c.heading[:30]}".rstrip(": ") for c in shown
        )
        return [
            Bound(
                Pick(column.letter, label, offered, hint=column.sample, default=""),
                _column_scope(layout),
                column.meaning,
                "",
            )
            for column, label in zip(shown, labels, strict=True)
        ]

    def leaving_out(self, layout: Layout | None) -> str:
        """The name of the boxes that leave a row out."""
        return f"out.{_sheet_scope(layout) if layout else ''}"

    def choices(self, layout: Layout | None) -> Choices:
        faction, ticked = self.chosen("faction"), self._values("roster", "check")
        picked = self._values(self._model_scope(layout, self.data.get("guess.listed", "")))
        types = self.data.getlist("type")
        is_same_list = self.data.get("faction") == self.data.get("guess.listed")
        return Choices(
            faction=faction,
            profiles={
                name: picked[str(n)]
                for n, name in enumerate(types if is_same_list else ())
                if picked.get(str(n))
            },
            leader=self._values(self._model_scope(layout, "")).get("leader") or "",
            catalogue_stats=bool(ticked["stats"]) if "stats" in ticked else None,
            afresh=bool(ticked.get("afresh")),
            left_out={
                int(n) for n in self.data.getlist(self.leaving_out(layout)) if n[:5].isdecimal()
            },
        )

    def matches(
        self, seen: Preview, layout: Layout | None, game: AnyGame, book: Rulebook
    ) -> list[Bound]:
        offered = matching.choices(game, book, seen.faction)
        scope = self._model_scope(layout, seen.faction)
        shown = [
            Bound(Pick(str(n), match.type, offered, default=""), scope, match.taken_for, "")
            for n, match in enumerate(seen.matches)
        ]
        if seen.leader:
            living = options(each.name for each in seen.fighters if each.status != "dead")
            leader = Pick("leader", "Leader", living, default="")
            shown.insert(0, Bound(leader, self._model_scope(layout, ""), seen.leader, ""))
        return shown

    def switches(self, seen: Preview, game: AnyGame) -> list[Bound]:
        ticked = {
            "stats": seen.catalogue_stats,
            "afresh": self._values("roster", "check").get("afresh"),
        }
        offered: list[Input] = []
        if seen.catalogue_stats or any(
            not m.taken_for.startswith(matching.CUSTOM) for m in seen.matches
        ):
            offered.append(Check("stats", "Take the catalogue profile’s stats"))
        if seen.arrival.funds is not None or seen.approval or ticked["afresh"]:
            hint = f"It keeps its {game.words.fighters}, but not its savings or what it has won."
            offered.append(Check("afresh", f"Start as a new {game.words.crew}", hint=hint))
        return [Bound(each, "roster", ticked[each.key], "") for each in offered]

    def _model_scope(self, layout: Layout | None, faction: str) -> str:
        table = [_column_scope(layout), *(c.meaning for c in layout.columns)] if layout else []
        source = [self.data.get("text", "").split(), self.data.getlist(self.leaving_out(layout))]
        return _scope([faction, *table, *source, sorted(self.answers().items())])

    def _values(self, scope: str, kind: str = "pick") -> dict[str, str]:
        prefix = f"{kind}.{scope}."
        sent = (name for name in self.data if name.startswith(prefix))
        return {name.removeprefix(prefix): self.data.get(name, "") for name in sent}


def _header_options(layout: Layout) -> tuple[Option, ...]:
    sheet = layout.sheet
    listed = (
        Option(str(n), f"{sheet.row_name(n)}: {', '.join(filter(None, row))[:40]}")
        for n, row in enumerate(sheet.rows[:LAST_HEADER], start=1)
        if any(row)
    )
    return (*listed, Option(str(NO_HEADER), "There are none"))


def _sheet_scope(layout: Layout) -> str:
    return _scope([layout.sheet.name, layout.sheet.shape])


def _column_scope(layout: Layout) -> str:
    return _scope([_sheet_scope(layout), layout.header, [each.key for each in layout.meanings]])


def _scope(choices: Sequence[object]) -> str:
    return sha256(repr(choices).encode()).hexdigest()[:8]
