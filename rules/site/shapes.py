"""Whether something that came in a file is of a shape that a game's rules can read."""

from collections.abc import Iterator

from rules.engine.crew import Crew, Fighter, Item, Mark
from rules.engine.game import AnyGame
from rules.engine.rulebook import Rulebook


def faults_in(thing: Crew | Fighter | Item | Mark, game: AnyGame, book: Rulebook) -> Iterator[str]:
    """Of the thing itself, and not of what it holds."""
    stats = book.stat_names().keys()
    if isinstance(thing, Mark) and thing.steps.keys() - stats:
        yield f"“{thing.name[:60]}” changes an unknown stat"
    if isinstance(thing, Fighter) and thing.stats.keys() != stats:
        yield f"{thing.name[:60]} does not have this game’s stats"
    if isinstance(thing, Fighter) and thing.kind not in game.importing.kinds:
        yield f"{thing.name[:60]} is of an unknown kind"
    if isinstance(thing, Crew | Fighter) and (unknown := thing.counters.keys() - game.counters):
        yield f"{thing.name[:60]} has “{min(unknown)[:60]}”, which this game does not count"
    if game.details and not isinstance(thing, Crew):
        yield from game.details.faults(thing)
