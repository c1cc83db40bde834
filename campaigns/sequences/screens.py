"""A prompt made ready for its template: each input with its name, value and error."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaigns.sequences.posted import Posted
from rules.engine.fields import Input
from rules.engine.prompts import (
    Choose,
    DealForm,
    Grid,
    GridRow,
    Outcome,
    Prompt,
    Rolls,
    Shop,
    WantedRoll,
)
from rules.engine.refusal import Refusal
from web.inputs import Bound


@dataclass(frozen=True)
class Fieldset:
    """A grid's row or a shop's deal. `in_use` opens what is otherwise folded away."""

    of: GridRow | DealForm
    common: list[Bound]
    rare: list[Bound]
    error: str
    in_use: bool

    @property
    def is_short(self) -> bool:
        """One small input, or none, fits on a line with the row's name."""
        inputs = self.of.inputs
        return len(inputs) < 2 and not any(i.hint or i.kind in ("picks", "text") for i in inputs)


@dataclass(frozen=True)
class DiceRows:
    """A roll's dice, each with the faces to tap and the one already tapped."""

    roll: WantedRoll
    dice: list[tuple[int, range, str | None]]
    error: str


@dataclass(frozen=True)
class Screen:
    """Values come from a refused form if there is one, else the stored answer, else defaults."""

    prompt: Prompt
    stored: Any
    sent: Posted
    refusal: Refusal | None

    @property
    def template(self) -> str:
        return f"campaigns/sequences/_{self.prompt.kind}.html"

    @property
    def basis(self) -> object:
        """What its inputs are drawn from. A refused form is like no other."""
        return self.prompt, self.stored, self.refusal

    @property
    def error(self) -> str:
        return self.refusal.message if self.refusal else ""

    @property
    def reason_error(self) -> str:
        return self.error if self.refusal and self.refusal.field.endswith("reason") else ""

    @cached_property
    def rolls(self) -> list[DiceRows]:
        assert isinstance(self.prompt, Rolls)
        rows = []
        for roll in self.prompt.rolls:
            names = (f"face.{roll.key}.{n}" for n in range(roll.dice.count))
            tapped = [self.sent.data.get(name) if self.refusal else None for name in names]
            faces = range(1, roll.dice.sides + 1)
            dice = [(n, faces, face) for n, face in enumerate(tapped)]
            rows.append(DiceRows(roll, dice, self._error_at(roll.key)))
        return rows

    @property
    def tables(self) -> Iterable[tuple[str, tuple[Outcome, ...]]]:
        return {row.roll.table: row.roll.outcomes for row in self.rolls if row.roll.table}.items()

    @cached_property
    def choice(self) -> Bound:
        assert isinstance(self.prompt, Choose)
        stored = {} if self.stored is None else {"choice": self.stored}
        return self._bind([self.prompt.input], "", stored)[0]

    @cached_property
    def rows(self) -> list[Fieldset]:
        assert isinstance(self.prompt, Grid)
        return [self._fieldset(r, (self.stored or {}).get(r.key, {})) for r in self.prompt.rows]

    @cached_property
    def deals(self) -> list[Fieldset]:
        assert isinstance(self.prompt, Shop)
        return [self._fieldset(deal, {}) for deal in self.prompt.deals]

    def _fieldset(self, of: GridRow | DealForm, stored: Mapping[str, Any]) -> Fieldset:
        bound = self._bind(of.inputs, of.key, stored)
        rare = [each for each in bound if each.input.rare]
        if isinstance(of, DealForm):
            in_use = of.key == self.sent.deal
        else:
            in_use = any(each.error or each.value != each.input.default for each in rare)
        common = [each for each in bound if not each.input.rare]
        return Fieldset(of, common, rare, self._error_at(of.key), in_use)

    def _bind(self, inputs: Iterable[Input], row: str, stored: Mapping[str, Any]) -> list[Bound]:
        refused_here = self.refusal and self.sent.key == self.prompt.key
        values = self.sent.values.get(row, stored) if refused_here else stored
        return [
            Bound(
                each,
                row,
                values.get(each.key, each.default),
                self._error_at(f"{row}.{each.key}"),
            )
            for each in inputs
        ]

    def _error_at(self, field: str) -> str:
        return self.error if self.refusal and self.refusal.field == field else ""
