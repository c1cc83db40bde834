"""A crew's actions in one tap: those of its last cycle, as far as they still can be."""

import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from campaigns.models import Sequence, Turn
from campaigns.sequences.playthroughs import playthrough_for
from rules.engine.fields import Pick, Values, clean_values
from rules.engine.prompts import Grid, GridRow
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class Usual:
    """An `answer` to the grid called `key`. Unless it `is_as_before`, it is the game's defaults."""

    key: str
    answer: dict[str, Values]
    lines: list[str]
    is_as_before: bool

    @property
    def digest(self) -> str:
        return sha256(json.dumps(self.answer, sort_keys=True).encode()).hexdigest()[:16]


def usual_for(turn: Turn) -> Usual | None:
    """None once its player has begun choosing, or where the rules would refuse it or warn."""
    crew, campaign = turn.crew, turn.cycle.campaign
    if turn.stage != Turn.Stage.ACTIONS:
        return None
    actions = crew.sequences.filter(kind=Sequence.Kind.ACTIONS)
    sequence = actions.filter(turn=turn).first() or Sequence(
        kind=Sequence.Kind.ACTIONS, house_rules=campaign.house_rules
    )
    sequence.campaign, sequence.crew, sequence.turn = campaign, crew, turn
    playthrough = playthrough_for(sequence)
    grid = playthrough.run().prompt
    if playthrough.answers or not isinstance(grid, Grid):
        return None
    earlier = actions.filter(status=Sequence.Status.FINISHED).order_by("turn__cycle__number")
    before: dict[str, Values] = (earlier.values_list("answers", flat=True).last() or {}).get(
        grid.key, {}
    )
    rows = [row for row in grid.rows if not row.barred]
    for last in (before, {}):
        with suppress(Refusal):
            answer = {row.key: _again(row, last.get(row.key, {})) for row in rows}
            _, run = playthrough.answered(grid, answer)
            if not any(line.kind == "warning" for line in run.transcript):
                return Usual(grid.key, answer, _in_words(rows, answer), bool(last))
    return None


def _again(row: GridRow, last: Values) -> Values:
    with suppress(Refusal):
        return clean_values(row.inputs, {} if row.is_pressing else last, within=row.key)
    return clean_values(row.inputs, {}, within=row.key)


def _in_words(rows: list[GridRow], answer: dict[str, Values]) -> list[str]:
    who = defaultdict(list)
    for row in rows:
        for field in row.inputs:
            value = answer[row.key][field.key]
            if isinstance(field, Pick):
                who[next(o.label for o in field.options if o.key == value)].append(row.label)
            elif value:
                who[f"{field.label} ({value})"].append(row.label)
    return [f"{what}: {', '.join(names)}" for what, names in who.items()]
