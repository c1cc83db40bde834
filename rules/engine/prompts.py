"""The few kinds of question that a sequence can ask. Each checks its own answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal
from uuid import UUID

from rules.engine.baskets import Basket, Order, following, raised, renumbered
from rules.engine.dice import Dice
from rules.engine.fields import Input, Pick, Picks, Text, Values, clean_values
from rules.engine.ids import derived
from rules.engine.names import unique
from rules.engine.refusal import Refusal

MOST_BASKET_LINES = 300
EDITS = ("add", "remove", "copy", "rename", "raise", "done")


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
    """The defaults of one that `is_pressing` meet a need that has just come up, such as a bill."""

    key: str
    label: str
    inputs: tuple[Input, ...] = ()
    detail: str = ""
    barred: str = ""
    is_pressing: bool = False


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
    A line that hires can also be given to `"raise"`, or to `"copy"` or `"rename"` as
    `{"line", "name"}`. A hire is numbered if their name is among the crew's `names`.
    A `required` one is not offered as a step to skip, since the rules would refuse that.
    """

    kind: Literal["shop"] = "shop"
    deals: tuple[DealForm, ...]
    lines: tuple[BasketLine, ...]
    purse: tuple[tuple[str, int], ...]
    basket: Basket
    namespace: UUID
    required: bool = False
    outstanding: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    hiring: frozenset[str] = frozenset()
    copied: frozenset[str] = frozenset()

    def clean(self, answer: object) -> Basket:
        if not isinstance(answer, Mapping) or answer.keys() - set(EDITS):
            raise Refusal(f"A basket takes only these: {', '.join(EDITS)}.")
        add, remove = answer.get("add", []), answer.get("remove", [])
        if not isinstance(add, list) or not isinstance(remove, list):
            raise Refusal('"add" and "remove" are lists.')
        gone, added = following(self.basket["orders"], remove), self.basket["added"]
        orders = [order for order in self.basket["orders"] if order not in gone]

        def new_id() -> str:
            nonlocal added
            added += 1
            if len(orders) >= MOST_BASKET_LINES:
                raise Refusal(f"A basket holds at most {MOST_BASKET_LINES} lines.")
            return str(derived(self.namespace, f"{self.key}:{added}"))

        if "raise" in answer:
            orders = raised(orders, self._hire(orders, answer["raise"]), self.hiring)
        if "rename" in answer:
            line, name = self._hire_and_name(orders, answer["rename"])
            orders[orders.index(line)] = self._named(line, name, orders)
        if "copy" in answer:
            line, name = self._hire_and_name(orders, answer["copy"])
            kit = (o for o in following(orders, [line["id"]]) if o["deal"] in self.copied)
            twin, *theirs = renumbered([line, *kit], new_id)
            orders += [self._named(twin, name, orders), *theirs]
        for deal, values in (line for wanted in add for line in self._lines(wanted)):
            order = Order(id=new_id(), deal=deal, values=values)
            orders.append(
                self._named(order, values["name"], orders) if deal in self.hiring else order
            )
        return Basket(orders=orders, added=added, done=answer.get("done") is True)

    @staticmethod
    def additions(answer: object) -> object:
        """The orders of an answer that does nothing but add them."""
        if not isinstance(answer, Mapping) or answer.keys() - {"add", "remove", "done"}:
            return None
        return None if answer.get("remove", []) != [] or answer.get("done") else answer.get("add")

    def default(self) -> Any:
        return {"remove": [line.id for line in self.lines], "done": True}

    def _hire(self, orders: list[Order], line_id: object) -> Order:
        for order in orders:
            if order["id"] == line_id and order["deal"] in self.hiring:
                return order
        raise Refusal("That is not somebody who was hired in this basket.")

    def _hire_and_name(self, orders: list[Order], given: object) -> tuple[Order, str]:
        if not isinstance(given, Mapping):
            raise Refusal('Send the "line" and a "name".')
        return self._hire(orders, given.get("line")), Text("name", "Name").clean(given.get("name"))

    def _named(self, line: Order, name: str, orders: list[Order]) -> Order:
        hired = (o["values"]["name"] for o in orders if o["deal"] in self.hiring and o != line)
        values = line["values"] | {"name": unique(name, [*self.names, *hired])}
        return Order(id=line["id"], deal=line["deal"], values=values)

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
