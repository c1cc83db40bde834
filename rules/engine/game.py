"""All that a game declares. Nothing outside its own folder knows more of it than this."""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from rules.engine.bots import Bot
from rules.engine.cards import Card, Panel, Total
from rules.engine.changes import Change
from rules.engine.companion import Companion
from rules.engine.counters import Counter
from rules.engine.crew import Crew, Fighter
from rules.engine.details import Details
from rules.engine.features import (
    Challenges,
    Meeting,
    Season,
    Specials,
    Stakes,
    Tool,
)
from rules.engine.fields import Option, options
from rules.engine.listings import Importing
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rulebook, overlaid, read_folder
from rules.engine.script import Script
from rules.engine.waivers import Rule

BookT = TypeVar("BookT", bound=Rulebook)
MOST_SIDES = 8
NO_FACTION = "Independent"


@dataclass(frozen=True)
class Words:
    crew: str
    crews: str
    fighter: str
    fighters: str
    faction: str
    battle: str
    holding: str = "holding"
    holdings: str = "holdings"

    @property
    def a_battle(self) -> str:
        return f"{'an' if self.battle[0] in 'AEIOUaeiou' else 'a'} {self.battle}"


@dataclass(frozen=True)
class Measure:
    """A standings column: one of a crew's totals, a battle tally, or `played` or `won`."""

    key: str
    label: str
    short: str


@dataclass(frozen=True)
class Award:
    """Goes to the highest on the first measure; the others break ties, and then it is shared."""

    name: str
    measures: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Region:
    """A place on a drawn board. `hold` and `home` name the totals of a crew's grip on it."""

    name: str
    hold: str
    home: str
    outline: str
    centre: tuple[int, int]


@dataclass(frozen=True)
class Map:
    """A board of regions that many crews contest at once, drawn 400 wide and 300 high."""

    title: str
    regions: tuple[Region, ...]
    water: str = ""


@dataclass(frozen=True)
class Series:
    """Games between the same two crews count in runs of `length(book)`.

    Most games won takes a run, then most of the tally `points`. `measure` counts the runs won.
    """

    name: str
    measure: Measure
    points: Measure
    length: Callable[[Any], int]


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """`ranking` orders the table; `tallies` are summed over approved reports."""

    columns: tuple[Measure, ...]
    tallies: tuple[Measure, ...] = ()
    ranking: tuple[str, ...]
    charted: tuple[str, ...]
    awards_title: str = ""
    awards: tuple[Award, ...] = ()
    map: Map | None = None
    series: Series | None = None


@dataclass(frozen=True, kw_only=True)
class Game(Generic[BookT]):
    """The TOML files beside `book_type`'s module fill the rulebook.

    `oddities` names states that legal play cannot reach, but a correction might.
    `rival_leaves(crew, rival's id)` settles what a crew had pending with one that drops out.
    `details` lets a file be checked for what its rules could not read.
    `waivable` are the rules that its scripts hand to `play.bar` and `play.forbid`.
    `cross_check` compares the tallies that the sides of one battle reported.
    Lists of games run from the lowest `listed` up.
    `shared_marks` are the kinds of crew mark that make up the campaign's library.
    `successor` is what a crew that follows a retired one is called, if the game has them.
    `slip_lines` go on the paper slip: what the wizard asks of a battle only now and then.
    """

    key: str
    name: str
    accent: str = "amber"
    listed: int = 100
    words: Words
    book_type: type[BookT]
    counters: Mapping[str, Counter]
    scoring: Scoring
    founding: Script
    importing: Importing[BookT]
    after_battle: Script
    adjusting: Script
    factions: Callable[[BookT], Sequence[Option]] = lambda book: options([NO_FACTION])
    totals: Callable[[Crew, BookT], dict[str, Total]]
    card: Callable[[Fighter, Crew, BookT], Card]
    details: Details | None = None
    waivable: tuple[Rule, ...] = ()
    panels: Callable[[Crew, BookT], Sequence[Panel]] = lambda crew, book: ()
    oddities: Callable[[Crew, BookT], Sequence[str]] = lambda crew, book: ()
    rival_leaves: Callable[[Crew, str], Sequence[Change]] = lambda crew, rival: ()
    cross_check: Callable[[Mapping[str, Mapping[str, int]]], Sequence[str]] = lambda tallies: ()
    bot: Callable[[BookT, Random], Bot]
    season: Season[BookT] | None = None
    stakes: Stakes[BookT] | None = None
    challenges: Challenges[BookT] | None = None
    meeting: Meeting[BookT] | None = None
    specials: Specials[BookT] | None = None
    companion: Companion[Any, BookT] | None = None
    tools: tuple[Tool, ...] = ()
    most_sides: int = MOST_SIDES
    has_draws: bool = True
    shared_marks: tuple[str, ...] = ()
    successor: str = ""
    slip_lines: tuple[str, ...] = ()

    def rulebook(self, house_rules: Mapping[str, Any] | None = None) -> BookT:
        book = _load(self.book_type, json.dumps(house_rules or {}, sort_keys=True))
        assert isinstance(book, self.book_type)
        return book

    def check(self, house_rules: Mapping[str, Any]) -> None:
        """Refuse house rules that the rulebook cannot take, naming the first value at fault."""
        try:
            self.rulebook(house_rules)
        except ValidationError as error:
            first = error.errors()[0]
            message = (
                first["msg"].replace("Input should", "This must").removeprefix("Value error, ")
            )
            raise Refusal(f"{message.rstrip('.')}.", field=str(first["loc"][-1])) from None

    @property
    def purse(self) -> Counter | None:
        """The counter that is money, if there is one."""
        return next((counter for counter in self.counters.values() if counter.debt), None)

    def figures(self, crew: Crew, book: BookT) -> dict[str, int]:
        return {key: total.value for key, total in self.totals(crew, book).items()}


AnyGame = Game[Any]


@lru_cache(maxsize=64)
def _load(book_type: type[Rulebook], house_rules: str) -> Rulebook:
    folder = Path(inspect.getfile(book_type)).parent
    return book_type.model_validate(overlaid(read_folder(folder), json.loads(house_rules)))
