"""Running a piece of a game's rules that rolls and asks nothing."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from rules.engine.crew import Crew
from rules.engine.game import AnyGame
from rules.engine.play import Play
from rules.engine.rulebook import Rulebook
from rules.engine.script import Playthrough, Run, Script


def run_once(
    act: Callable[[Play[Any, Any]], None],
    crew: Crew,
    game: AnyGame,
    book: Rulebook,
    namespace: UUID,
    facts: object = None,
) -> Run:
    return Playthrough(Script("", (), act), crew, book, facts, game.counters, namespace).run()


def warnings_in(run: Run) -> list[str]:
    return [line.text for line in run.transcript if line.kind == "warning"]
