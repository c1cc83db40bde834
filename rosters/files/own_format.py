"""Aftermath's own roster file. What is read back is checked like any other input."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from rules.engine.changes import in_order
from rules.engine.crew import Counted, Crew, Fighter, FighterStatus, Item, Mark, Marked
from rules.engine.game import AnyGame
from rules.engine.listings import MOST_ITEMS
from rules.engine.loose_text import quoted, tidy
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rulebook
from rules.games import all_games
from rules.site.shapes import faults_in
from rules.site.validating import StopsEarly

FORMAT = "aftermath-roster"
VERSION = 1
MOST_EVER_JOINED = 300
MOST_MARKS = 200
MOST_HOLDINGS = 100
LARGEST = 1_000_000
LONGEST_TEXT = 3000
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
MarkedT = TypeVar("MarkedT", bound=Marked)


@dataclass(frozen=True, kw_only=True)
class RosterFile(StopsEarly):
    format: Literal["aftermath-roster"] = "aftermath-roster"
    version: int = VERSION
    game: str
    crew: Crew


ROSTER_FILE = TypeAdapter(RosterFile)


def read(data: Mapping[str, Any], game: AnyGame, book: Rulebook, warnings: list[str]) -> Crew:
    if data.get("version") != VERSION:
        raise Refusal(f"This site reads version {VERSION} of the roster file, and this is another.")
    if data.get("game") != game.key:
        other = all_games().get(str(data.get("game")))
        raise Refusal(
            f"This roster is for {other.name if other else 'another game'}, not {game.name}."
        )
    _check_values(data)
    try:
        crew = ROSTER_FILE.validate_json(json.dumps(data)).crew
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise Refusal(f"This roster file is damaged at {place}: {first['msg']}.") from None

    def travelling(owner: MarkedT) -> MarkedT:
        left = [mark for mark in owner.marks if game.importing.stays_behind(mark)]
        warnings.extend(f"{owner.name}: “{m.name}” stays in the old campaign." for m in left)
        return replace(owner, marks=in_order(m for m in owner.marks if m not in left))

    for fault in _faults_of_shape(crew, game):
        raise Refusal(f"This roster file is damaged: {fault}.")
    fighters = {key: travelling(fighter) for key, fighter in crew.fighters.items()}
    crew = replace(travelling(crew), fighters=fighters)
    for fault in _faults_of_detail(crew, game, book):
        raise Refusal(f"This roster file is damaged: {fault}.")
    for stray in game.importing.strays(crew, book):
        raise Refusal(f"This roster has {stray}, which this campaign’s rules do not allow for.")
    return crew


def _check_values(value: object) -> None:
    match value:
        case dict():
            _check_values([*value, *value.values()])
        case list():
            for inner in value:
                _check_values(inner)
        case str() if len(value) > LONGEST_TEXT or UNSTORABLE.search(value):
            raise Refusal(
                f"This roster file holds text that cannot be stored: {quoted(tidy(value))}."
            )
        case int() | float() if not abs(value) <= LARGEST:
            raise Refusal(f"This roster file holds a number beyond {LARGEST:,}.")


def _faults_of_shape(crew: Crew, game: AnyGame) -> Iterator[str]:
    shelves: list[tuple[Mapping[str, Any], int, int]] = [
        (crew.fighters, MOST_EVER_JOINED, 120),
        (crew.items, MOST_ITEMS, 120),
        (crew.holdings, MOST_HOLDINGS if game.stakes else 0, 60),
    ]
    ids = [key for shelf, _, _ in shelves for key in shelf]
    if len(set(ids)) < len(ids) or "" in ids:
        yield "two things have the same id, or one has none"
    for shelf, most, longest in shelves:
        for n, (key, thing) in enumerate(shelf.items()):
            if n >= most:
                yield f"it has more than {most} of the type {thing.type}"
            if key != thing.id or not thing.name.strip() or len(thing.name) > longest:
                yield f"{quoted(thing.name)} has the wrong id, or a name that does not fit"
    for owner in _owners(crew):
        if len(owner.marks) > MOST_MARKS:
            yield f"{owner.name} has more than {MOST_MARKS} marks"
    yield from _counter_faults(crew, game, on_fighters=False)
    for fighter in crew.everyone:
        yield from _counter_faults(fighter, game, on_fighters=True)
        if fighter.status not in list(FighterStatus):
            yield f"{fighter.name} has an unknown status"
        if fighter.cost < 0 or len(fighter.profile) > 120:
            yield f"{fighter.name} has an impossible cost or profile"
    for item in crew.items.values():
        if item.holder is not None and item.holder not in crew.fighters:
            yield f"nobody holds {item.name}"
        if item.value < 0 or not 0 <= item.slots <= 2 or len(item.category) > 60:
            yield f"{item.name} has an impossible value, size or category"


def _counter_faults(owner: Counted, game: AnyGame, *, on_fighters: bool) -> Iterator[str]:
    for key, amount in owner.counters.items():
        counter = game.counters.get(key)
        if not counter or counter.on_fighters != on_fighters or amount < min(0, counter.floor):
            yield f"{owner.name} cannot have {amount} of {quoted(key)}"


def _faults_of_detail(crew: Crew, game: AnyGame, book: Rulebook) -> Iterator[str]:
    marks = [mark for owner in _owners(crew) for mark in owner.marks]
    things: list[Fighter | Item | Mark] = [*crew.everyone, *crew.items.values(), *marks]
    for thing in things:
        yield from faults_in(thing, game, book)


def _owners(crew: Crew) -> list[Marked]:
    return [crew, *crew.fighters.values(), *crew.items.values()]
