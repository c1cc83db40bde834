"""Giving one founding the answers of another, perhaps under other rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.engine.baskets import Basket, followed
from rules.engine.prompts import Choose, Grid, Shop
from rules.engine.refusal import Refusal
from rules.engine.script import Playthrough, Run


@dataclass(frozen=True)
class Rebuilt:
    """`left_out` says what could not be carried over, and `ids` give each line its new id."""

    playthrough: Playthrough
    run: Run
    left_out: list[str]
    ids: dict[str, str]


def rebuilt(
    answers: Mapping[str, Any], told: Mapping[str, str], target: Playthrough, *, stay: bool = False
) -> Rebuilt:
    """It stops at a roll, or at whatever does not fit. With `stay`, a basket is left open.

    `told` are the baskets' lines in words, by their ids.
    """
    run = target.run()
    left_out: list[str] = []
    ids: dict[str, str] = {}
    while isinstance(prompt := run.prompt, Choose | Grid | Shop):
        old = {new: old for old, new in ids.items()}
        answer = answers.get(":".join(old.get(part, part) for part in prompt.key.split(":")))
        if answer is None:
            break
        if isinstance(prompt, Shop):
            target, run = _refilled(answer, told, target, run, ids, left_out)
            if stay or left_out or not run.prompt:
                break
            prompt, answer = run.prompt, {"done": True}
        try:
            target, run = target.answered(prompt, answer)
        except Refusal:
            break
    return Rebuilt(target, run, left_out, ids)


def _refilled(
    basket: Basket,
    told: Mapping[str, str],
    target: Playthrough,
    run: Run,
    ids: dict[str, str],
    left_out: list[str],
) -> tuple[Playthrough, Run]:
    gone: set[str] = set()
    for order in basket["orders"]:
        shop = run.prompt
        assert isinstance(shop, Shop)
        deal = next((each for each in shop.deals if each.key == order["deal"]), None)
        asked = {each.key for each in deal.inputs} if deal else set()
        values = {k: v for k, v in followed(order["values"], ids).items() if k in asked}
        if deal and deal.each in values:
            values[deal.each] = [values[deal.each]]
        try:
            target, run = target.answered(
                shop, {"add": [{"deal": order["deal"], "values": values}]}
            )
        except Refusal as refusal:
            if not any(value in gone for value in map(str, order["values"].values())):
                why = refusal.message if deal else "These rules do not offer it."
                left_out.append(f"{told.get(order['id'], order['deal'])}. {why}")
            gone.add(order["id"])
        else:
            assert isinstance(run.prompt, Shop)
            ids[order["id"]] = run.prompt.basket["orders"][-1]["id"]
    return target, run
