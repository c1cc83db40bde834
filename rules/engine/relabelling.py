"""Telling namesakes apart in a prompt, wherever it offers a fighter by their id."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from rules.engine.fields import Input, Pick, Picks
from rules.engine.prompts import Choose, Grid, Prompt, Rolls, Shop

InputT = TypeVar("InputT", bound=Input)


def relabelled(prompt: Prompt, names: Mapping[str, str]) -> Prompt:
    """`names` are those of `namesakes`."""

    def label(key: str, text: str) -> str:
        for name in (names[part] for part in key.split(":") if part in names):
            text = text.replace(name.rpartition(" #")[0], name, 1)
        return text

    def field(each: InputT) -> InputT:
        if isinstance(each, Pick | Picks):
            options = tuple(replace(o, label=label(o.key, o.label)) for o in each.options)
            return replace(each, options=options)
        return each

    if not names:
        return prompt
    prompt = replace(prompt, title=label(prompt.key, prompt.title))
    match prompt:
        case Rolls():
            rolls = (replace(each, label=label(each.key, each.label)) for each in prompt.rolls)
            return replace(prompt, rolls=tuple(rolls))
        case Choose():
            return replace(prompt, input=field(prompt.input))
        case Grid():
            rows = (
                replace(row, label=label(row.key, row.label), inputs=tuple(map(field, row.inputs)))
                for row in prompt.rows
            )
            return replace(prompt, rows=tuple(rows))
        case Shop():
            deals = (replace(deal, inputs=tuple(map(field, deal.inputs))) for deal in prompt.deals)
            return replace(prompt, deals=tuple(deals))
