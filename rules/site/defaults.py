"""Foreseeing defaults, by playing them."""

from random import Random

from rules.engine.crew import Crew
from rules.engine.prompts import Rolls, Shop
from rules.engine.script import Playthrough


def rehearse(playthrough: Playthrough) -> tuple[Crew, list[str]]:
    """Finish a sitting with defaults and stand-in dice: the crew after, and what it foretold."""
    chance, run, emptied = Random(0), playthrough.run(), []
    while prompt := run.prompt:
        if isinstance(prompt, Rolls):
            answer = {roll.key: roll.dice.throw(chance) for roll in prompt.due}
        else:
            answer = prompt.default()
        if isinstance(prompt, Shop) and prompt.lines:
            emptied.append(f"The unfinished basket in “{prompt.title}” is emptied.")
        playthrough, run = playthrough.answered(prompt, answer)
    return run.crew, [*run.foretold, *emptied]
