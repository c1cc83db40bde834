"""Finding out what a game's wizard will ask, by running it up to its first question."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any
from uuid import UUID

from rules.engine.crew import Crew
from rules.engine.facts import BattleFacts, FoundingFacts, Result, SideFacts
from rules.engine.fields import Option, Pick
from rules.engine.game import AnyGame
from rules.engine.prompts import Grid, Rolls
from rules.engine.script import Playthrough
from rules.engine.versions import Version
from rules.games import all_games

NOWHERE, OPPONENT = UUID(int=0), "opponent"
A_LATER_BATTLE = 10**6


@lru_cache(maxsize=16)
def stand_in(game_key: str, version: Version) -> Crew:
    """A crew that the game's bot founds, for a slip that is nobody's yet."""
    game, chance = all_games()[game_key].pinned(lambda: version), Random(0)
    book = game.rulebook()
    bot = game.bot(book, chance)
    name, faction = bot.name_crew(0)
    crew, facts = Crew(id=str(NOWHERE), name=name, faction=faction), FoundingFacts()
    playthrough = Playthrough(game.founding, crew, book, facts, game.counters, NOWHERE)
    run = playthrough.run()
    while prompt := run.prompt:
        answer: object
        if isinstance(prompt, Rolls):
            answer = {roll.key: roll.dice.throw(chance) for roll in prompt.due}
        else:
            answer = bot.answer(prompt, run.crew, facts)
        playthrough, run = playthrough.answered(prompt, answer)
    # Its marks would bring questions that are its alone.
    return replace(run.crew, marks=())


def terms(game: AnyGame, crew: Crew) -> Sequence[Pick]:
    """What both sides must agree about a battle."""
    sides = [Option(crew.id, "We were"), Option(OPPONENT, "They were")]
    return game.meeting.questions(sides, True) if game.meeting else []


def grids(game: AnyGame, book: Any, crew: Crew) -> Iterator[Grid]:
    """The record of a battle, as it would be asked under every combination of terms."""
    phases = game.season.phases(book) if game.season else ()
    facts = BattleFacts(
        number=A_LATER_BATTLE,
        phase=next((phase.key for phase in phases if phase.battles), ""),
        own=SideFacts(crew, Result.WON),
        enemies=(SideFacts(replace(crew, id=OPPONENT), Result.LOST),),
    )
    choices = [[(pick.key, option.key) for option in pick.options] for pick in terms(game, crew)]
    for details in product(*choices):
        agreed = replace(facts, details=dict(details))
        prompt = (
            Playthrough(game.after_battle, crew, book, agreed, game.counters, NOWHERE).run().prompt
        )
        if isinstance(prompt, Grid):
            yield prompt
