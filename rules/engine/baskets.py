"""A shop's basket as it is stored, and the edits that rearrange it."""

from collections.abc import Callable, Collection, Sequence
from typing import TypedDict

from rules.engine.fields import Values
from rules.engine.refusal import Refusal


class Order(TypedDict):
    """A line of a basket as it is stored. Whatever the line creates takes its id."""

    id: str
    deal: str
    values: Values


class Basket(TypedDict):
    orders: list[Order]
    added: int
    done: bool


def is_a_basket(answer: object) -> bool:
    return isinstance(answer, dict) and "orders" in answer


def following(orders: Sequence[Order], ids: Collection[object]) -> list[Order]:
    """Some lines, along with later ones that name what they created."""
    found: list[Order] = []
    for order in orders:
        known = [each["id"] for each in found]
        if order["id"] in ids or any(value in known for value in order["values"].values()):
            found.append(order)
    return found


def renumbered(orders: Sequence[Order], new_id: Callable[[], str]) -> list[Order]:
    """The same lines under new ids, still naming each other."""
    ids = {order["id"]: new_id() for order in orders}
    return [
        Order(id=ids[order["id"]], deal=order["deal"], values=followed(order["values"], ids))
        for order in orders
    ]


def followed(values: Values, ids: dict[str, str]) -> Values:
    return {key: ids.get(v, v) if isinstance(v, str) else v for key, v in values.items()}


def raised(orders: Sequence[Order], line: Order, hiring: Collection[str]) -> list[Order]:
    """With one hire put before the hire that comes before it."""
    place = orders.index(line)
    earlier = [n for n, order in enumerate(orders[:place]) if order["deal"] in hiring]
    if not earlier:
        raise Refusal("They are first among the new hires already.")
    return [*orders[: earlier[-1]], line, *orders[earlier[-1] : place], *orders[place + 1 :]]
