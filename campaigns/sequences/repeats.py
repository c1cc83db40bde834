"""Telling an answer that is sent again, after its reply was lost, from one that came too late."""

from collections.abc import Mapping
from typing import Any

from campaigns.models import Sequence
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.sequences.posted import Posted
from rules.engine.baskets import Basket
from rules.engine.prompts import Rolls, Shop
from rules.engine.refusal import Refusal


def is_repeat(sequence: Sequence, sent: Posted) -> bool:
    """Whether the sequence has moved on since a form was drawn, and holds all that it says."""
    if not 0 <= sent.version < sequence.version:
        return False
    playthrough = playthrough_for(sequence)
    stored = playthrough.answers.get(sent.key)
    try:
        reply, prompt = sent.reply(), playthrough.prompt_at(sent.key, playthrough.run())
        if prompt.kind != sent.data.get("kind"):
            return False
        if isinstance(prompt, Rolls):
            typed = {key: faces for key, faces in reply.answer.items() if key not in reply.roll}
            were_typed = all(list(playthrough.answers.get(key, ())) == typed[key] for key in typed)
            return were_typed and all(key in playthrough.answers for key in reply.roll)
        if isinstance(prompt, Shop):
            return stored is not None and _is_in_basket(reply.answer, stored)
        return bool(prompt.clean(reply.answer) == stored)
    except Refusal:
        return False


def _is_in_basket(edit: Mapping[str, Any], basket: Basket) -> bool:
    orders = basket["orders"]
    if edit["done"] != basket["done"] or any(order["id"] in edit["remove"] for order in orders):
        return False
    return all(
        orders
        and orders[-1]["deal"] == wanted["deal"]
        and all(_says(wanted["values"].get(key, v), v) for key, v in orders[-1]["values"].items())
        for wanted in edit["add"]
    )


def _says(sent: object, stored: object) -> bool:
    """Several things ticked at once are stored as a line each."""
    return sent == stored or (isinstance(sent, list) and stored in sent)
