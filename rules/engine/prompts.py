"""The few kinds of question that a sequence can ask. Each checks its own answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypedDict
from uuid import UUID

from rules.engine.dice import Dice
from rules.engine.fields import Input, Pick, Picks, Values, clean_values
from rules.engine.ids import derived
from rules.engine.refusal import Refusal

MOST_BASKET_LINES = 300


@dataclass(frozen=True, kw_only=True)
class _Prompt:
    key: str
    title: str
    text: str = ""


@dataclass(frozen=True)
class Outcome:
    """A line of the table being rolled on, for the player to read."""

    low: int
    span: str
    name: str
    text: str


@dataclass(frozen=True)
class WantedRoll:
    key: str
    label: str
    dice: Dice
    table: str = ""
    outcomes: tuple[Outcome, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Rolls(_Prompt):
    """Answer: `{roll key: [faces]}` for any of the rolls. The rest are asked again.

    With `one_at_a_time`, an answer holds just one roll: whichever the player makes next.
    """

    kind: Literal["rolls"] = "rolls"
    rolls: tuple[WantedRoll, ...]
    one_at_a_time: bool = False

    @property
    def due(self) -> tuple[WantedRoll, ...]:
        """As many of the rolls as one answer may hold."""
        return self.rolls[:1] if self.one_at_a_time else self.rolls

    def clean(self, answer: object) -> dict[str, list[int]]:
        if not isinstance(answer, Mapping) or not answer:
            raise Refusal("Tap the faces you rolled, or let the app roll.")
        if len(answer) > 1 and self.one_at_a_time:
            raise Refusal("These are rolled one at a time. Pick which comes next.")
        wanted = {roll.key: roll for roll in self.rolls}
        cleaned = {}
        for key, faces in answer.items():
            if key not in wanted:
                raise Refusal("That roll is not asked for here.")
            try:
                cleaned[key] = wanted[key].dice.clean(faces)
            except Refusal as refusal:
                raise Refusal(refusal.message, field=key) from None
        return cleaned


@dataclass(frozen=True, kw_only=True)
class Choose(_Prompt):
    """Answer: an option's key, or a list of them where several may be picked."""

    kind: Literal["choose"] = "choose"
    input: Pick | Picks

    def clean(self, answer: object) -> str | list[str]:
        return self.input.clean(answer)

    def default(self) -> Any:
        if self.input.default is not None:
            return self.input.default
        return next(option.key for option in self.input.options if not option.barred)


@dataclass(frozen=True)
class GridRow:
    key: str
    label: str
    inputs: tuple[Input, ...] = ()
    detail: str = ""
    barred: str = ""


@dataclass(frozen=True, kw_only=True)
class Grid(_Prompt):
    """Answer: `{row key: {input key: value}}`. Whatever is left out takes its default."""

    kind: Literal["grid"] = "grid"
    rows: tuple[GridRow, ...]

    def clean(self, answer: object) -> dict[str, Values]:
        if not isinstance(answer, Mapping):
            raise Refusal("Send each row's key with its values.")
        rows = {row.key: row for row in self.rows}
        for key in answer:
            if key not in rows:
                raise Refusal("The roster or the result has changed, so check these again.")
            if rows[key].barred:
                barred = rows[key].barred
                raise Refusal(f"{rows[key].label}: {barred}.", field=key, because=barred)
        return {
            key: clean_values(row.inputs, answer.get(key, {}), within=key)
            for key, row in rows.items()
            if not row.barred
        }

    def default(self) -> Any:
        return {}


class Order(TypedDict):
    """A line of a basket as it is stored. Whatever the line creates takes its id."""

    id: str
    deal: str
    values: Values


class Basket(TypedDict):
    orders: list[Order]
    added: int
    done: bool


@dataclass(frozen=True)
class DealForm:
    """`each` names an input whose every pick becomes a line of its own."""

    key: str
    label: str
    button: str
    inputs: tuple[Input, ...]
    text: str = ""
    barred: str = ""
    each: str = ""


@dataclass(frozen=True)
class BasketLine:
    id: str
    text: str
    problem: str = ""


@dataclass(frozen=True, kw_only=True)
class Shop(_Prompt):
    """Answer: `{"add": [{"deal", "values"}], "remove": [line ids], "done": bool}`.

    Each answer edits one stored basket, and the prompt stays open until it is done.
    A `required` one is not offered as a step to skip, since the rules would refuse that.
    """

    kind: Literal["shop"] = "shop"
    deals: tuple[DealForm, ...]
    lines: tuple[BasketLine, ...]
    purse: tuple[tuple[str, int], ...]
    basket: Basket
    namespace: UUID
    required: bool = False

    def clean(self, answer: object) -> Basket:
        if not isinstance(answer, Mapping) or answer.keys() - {"add", "remove", "done"}:
            raise Refusal('A basket takes "add", "remove" and "done".')
        add, remove = answer.get("add", []), answer.get("remove", [])
        if not isinstance(add, list) or not isinstance(remove, list):
            raise Refusal('"add" and "remove" are lists.')
        orders, added = self._without(remove), self.basket["added"]
        for wanted in add:
            for deal, values in self._lines(wanted):
                added += 1
                line_id = str(derived(self.namespace, f"{self.key}:{added}"))
                orders.append(Order(id=line_id, deal=deal, values=values))
                if len(orders) > MOST_BASKET_LINES:
                    raise Refusal(f"A basket holds at most {MOST_BASKET_LINES} lines.")
        return Basket(orders=orders, added=added, done=answer.get("done") is True)

    @staticmethod
    def additions(answer: object) -> object:
        """The orders of an answer that does nothing but add them."""
        if not isinstance(answer, Mapping) or answer.keys() - {"add", "remove", "done"}:
            return None
        return None if answer.get("remove", []) != [] or answer.get("done") else answer.get("add")

    def default(self) -> Any:
        return {"remove": [line.id for line in self.lines], "done": True}

    def _without(self, ids: list[Any]) -> list[Order]:
        """Take lines out, along with later ones that name what they created."""
        gone, kept = [order["id"] for order in self.basket["orders"] if order["id"] in ids], []
        for order in self.basket["orders"]:
            if order["id"] in gone or any(value in gone for value in order["values"].values()):
                gone.append(order["id"])
            else:
                kept.append(order)
        return kept

    def _lines(self, wanted: object) -> list[tuple[str, Values]]:
        key = wanted.get("deal") if isinstance(wanted, Mapping) else None
        deal = next((deal for deal in self.deals if deal.key == key), None)
        if deal is None or not isinstance(wanted, Mapping):
            on_offer = "; ".join(deal.label for deal in self.deals)
            raise Refusal(f"That is not on offer. The deals here are: {on_offer}.")
        if deal.barred:
            raise Refusal(f"{deal.barred}.", field=deal.key, because=deal.barred)
        values = clean_values(deal.inputs, wanted.get("values", {}), within=deal.key)
        if not deal.each:
            return [(deal.key, values)]
        if not values[deal.each]:
            raise Refusal("Tick at least one.", field=f"{deal.key}.{deal.each}")
        return [(deal.key, values | {deal.each: pick}) for pick in values[deal.each]]


Prompt = Rolls | Choose | Grid | Shop
