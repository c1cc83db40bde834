"""The rolls that make up a scenario, as a challenge or a live battle keeps them by key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from campaigns.models import Challenge, LiveBattle
from rosters.models import Crew
from rules.engine.dice import Dice, dice
from rules.engine.features import ScenarioRoll
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class ScenarioLine:
    """One of a scenario's rolls, with its `result` once it is made."""

    roll: ScenarioRoll
    crew: Crew
    faces: Sequence[int] = ()
    result: str = ""
    by_app: bool = False

    @property
    def dice(self) -> Dice:
        return dice(self.roll.table.dice)

    @property
    def text(self) -> str:
        return next((row.text for row in self.roll.table.rows if row.name == self.result), "")


def scenario_of(meeting: Challenge | LiveBattle) -> list[ScenarioLine]:
    rules, crews = meeting.campaign.game.challenges, meeting.crews
    return [
        ScenarioLine(roll, crews[roll.side], **meeting.rolls.get(roll.key, {}))
        for roll in (rules.scenario(meeting.campaign.rulebook) if rules else ())
    ]


def name_of(meeting: Challenge | LiveBattle) -> str:
    """A scenario goes by the result of its first roll."""
    return next((line.result for line in scenario_of(meeting)), "")


def rolled(
    meeting: Challenge | LiveBattle, typed: Mapping[str, object], by_app: bool, chance: Random
) -> dict[str, Any]:
    """Its rolls, with the `typed` faces by key. `by_app` rolls the rest."""
    waiting = {each.roll.key: each for each in scenario_of(meeting) if not each.faces}
    if typed.keys() - waiting.keys():
        raise Refusal("That is not a roll left to make. A die stays rolled.", field="typed")
    if not typed and not by_app:
        raise Refusal("Tap the faces you rolled, or let the app roll.")
    rolls = dict(meeting.rolls)
    for key, line in waiting.items():
        if key in typed or by_app:
            faces = line.dice.clean(typed[key]) if key in typed else line.dice.throw(chance)
            result = line.roll.table.at(line.dice.score(faces)).name
            rolls[key] = {"faces": faces, "result": result, "by_app": key not in typed}
    return rolls
