"""Playing a finished sequence again for a changed crew, with its own dice and choices."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.engine.baskets import Basket
from rules.engine.fields import LAPSED, LATER, Count, Input, Pick, Picks
from rules.engine.prompts import Choose, Grid, Rolls, Shop, WantedRoll
from rules.engine.refusal import Refusal
from rules.engine.script import Playthrough, Run

MOST_QUESTIONS = 500
Throw = Callable[[WantedRoll], list[int]]


def replayed(
    playthrough: Playthrough, throw: Throw, *, may_choose: bool = True
) -> tuple[Playthrough, Run]:
    """Whatever is still legal stands, and the rest of an answer goes back to its default.

    The run ends at a prompt that no answer gets past, or without `may_choose` at the first.
    """
    run = playthrough.run()
    dead_ends: list[tuple[str, Any]] = []
    for _ in range(MOST_QUESTIONS):
        prompt, answers = run.prompt, playthrough.answers
        if isinstance(prompt, Rolls):
            playthrough = replace(
                playthrough, answers={**answers, **{r.key: throw(r) for r in prompt.due}}
            )
            run = playthrough.run()
        elif prompt is None or not may_choose:
            break
        elif passed := _past(prompt, playthrough, dead_ends):
            playthrough, run = passed
        elif earlier := [key for key, asked in run.asked.items() if not asked.is_roll]:
            dead_ends.append((earlier[-1], answers.get(earlier[-1])))
            run = playthrough.run(stop_at=earlier[-1])
        else:
            break
    return playthrough, run


def _past(
    prompt: Choose | Grid | Shop, playthrough: Playthrough, dead_ends: list[tuple[str, Any]]
) -> tuple[Playthrough, Run] | None:
    for answer in _nearest(prompt, playthrough.answers.get(prompt.key)):
        if (prompt.key, answer) not in dead_ends:
            trial = replace(playthrough, answers={**playthrough.answers, prompt.key: answer})
            after = trial.run()
            if not after.prompt or after.prompt.key != prompt.key:
                return trial, after
    return None


def _nearest(prompt: Choose | Grid | Shop, given: Any) -> Iterator[Any]:
    """Answers to try, each further from the one that was given."""
    if isinstance(prompt, Shop):
        lines = zip(prompt.basket["orders"], prompt.lines, strict=True)
        orders = [order for order, line in lines if not line.problem]
        for kept in range(len(orders), -1, -1):
            yield Basket(orders=orders[:kept], added=prompt.basket["added"], done=True)
    elif isinstance(prompt, Grid):
        rows = {
            row.key: {
                f.key: _legal(f, (given or {}).get(row.key, {}).get(f.key)) for f in row.inputs
            }
            for row in prompt.rows
            if not row.barred
        }
        yield rows
        yield from _with_fewer(rows, prompt)
    elif isinstance(prompt.input, Picks):
        picked = _legal(prompt.input, given)
        yield from (picked[:kept] for kept in range(len(picked), -1, -1))
    else:
        yield LAPSED
        open_keys = [option.key for option in prompt.input.options if not option.barred]
        yield from (key for key in (LATER, prompt.input.default, *open_keys) if key in open_keys)


def _with_fewer(rows: Mapping[str, Any], grid: Grid) -> Iterator[Mapping[str, Any]]:
    """One row back at its default; then more and more of them, from the foot."""
    usual = {row.key: {f.key: _legal(f, None) for f in row.inputs} for row in grid.rows}
    chosen = [key for key in reversed(list(rows)) if rows[key] != usual[key]]
    yield from ({**rows, key: usual[key]} for key in chosen)
    yield from ({**rows, **{k: usual[k] for k in chosen[:n]}} for n in range(2, len(chosen) + 1))


def _legal(field: Input, value: Any) -> Any:
    if isinstance(field, Count) and isinstance(value, int):
        return max(field.low, min(value, field.high))
    if isinstance(field, Pick | Picks):
        open_keys = [option.key for option in field.options if not option.barred]
        if isinstance(field, Picks):
            return [key for key in (field.default if value is None else value) if key in open_keys]
        return next((key for key in (value, field.default, *open_keys) if key in open_keys), None)
    with suppress(Refusal):
        return field.clean(value)
    return field.default
