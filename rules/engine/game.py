"""All that a game declares. Nothing outside its own folder knows more of it than this."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Generic, Self, TypeVar

from pydantic import ValidationError

from rules.engine import versions
from rules.engine.bots import Bot
from rules.engine.cards import Card, Catalogue, Panel, Total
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
    Trading,
)
from rules.engine.fields import Option, options
from rules.engine.listings import Importing
from rules.engine.live import Live
from rules.engine.moods import PLAIN, Mood
from rules.engine.names import namesakes
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rulebook
from rules.engine.script import Script
from rules.engine.versions import Unreadable, Version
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
    """A place that many crews contest. `hold` and `home` name the totals of a crew's grip on it."""

    name: str
    hold: str
    home: str
    centre: tuple[int, int]


@dataclass(frozen=True)
class Map:
    """Where a game's own regions lie on a map 1,000 wide and 750 high. `water` is an SVG path."""

    title: str
    regions: tuple[Region, ...]
    water: str = ""


@dataclass(frozen=True)
class Feat:
    """Something that fighters are ranked by, and the `title` of whoever has most."""

    title: str
    label: str
    count: Callable[[Fighter], int]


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
    """`ranking` orders the table; `tallies` are summed over approved reports.

    `strength` is the total by which crews are paired, if it is not the first that is `charted`.
    With no `feats`, fighters are ranked by each of their counters.
    """

    columns: tuple[Measure, ...]
    tallies: tuple[Measure, ...] = ()
    ranking: tuple[str, ...]
    charted: tuple[str, ...]
    strength: str = ""
    awards_title: str = ""
    awards: tuple[Award, ...] = ()
    feats: tuple[Feat, ...] = ()
    map: Map | None = None
    series: Series | None = None


@dataclass(frozen=True, kw_only=True)
class Game(Generic[BookT]):
    """The TOML files beside `book_type`'s module fill the rulebook.

    `oddities` names states that legal play cannot reach, but a correction might.
    `rival_leaves(crew, rival's id)` settles what a crew had pending with one that drops out.
    `catalogues` are the factions' pages in the reference.
    `details` lets a file be checked for what its rules could not read.
    `waivable` are the rules that its scripts hand to `play.bar` and `play.forbid`.
    `cross_check` compares the tallies that the sides of one battle reported.
    Lists of games run from the lowest `listed` up.
    `shared_marks` are the kinds of crew mark that make up the campaign's library.
    `successor` is what a crew that follows a retired one is called, if the game has them.
    `slip_lines` go on the paper slip: what the wizard asks of a battle only now and then.
    A game does not declare `pin`: the site sets it, with `pinned`.
    """

    key: str
    name: str
    accent: str = "amber"
    mood: Mood = PLAIN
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
    catalogues: Callable[[BookT], Sequence[Catalogue]] = lambda book: ()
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
    trading: Trading[BookT] | None = None
    live: Live[BookT] | None = None
    companion: Companion[Any, BookT] | None = None
    tools: tuple[Tool, ...] = ()
    most_sides: int = MOST_SIDES
    has_draws: bool = True
    shared_marks: tuple[str, ...] = ()
    successor: str = ""
    slip_lines: tuple[str, ...] = ()
    pin: Callable[[], Version] | None = None

    @property
    def shipped(self) -> Version:
        return versions.shipped(self.key, self.book_type)

    @property
    def version(self) -> Version:
        return self.pin() if self.pin else self.shipped

    def pinned(self, version: Callable[[], Version]) -> Self:
        """The game as played by one version of its rulebook, which is only looked up if needed."""
        return replace(self, pin=version)

    def rulebook(self, house_rules: Mapping[str, Any] | None = None) -> BookT:
        """Its `version`, with any house rules laid over it."""
        try:
            return self._parsed(house_rules or {})
        except (ValueError, LookupError, TypeError, Refusal) as error:
            which = f"Version {self.version.digest[:8]} of the {self.name} rulebook"
            raise Unreadable(f"{which} cannot be loaded. {_cause(error)}.") from error

    def check(self, house_rules: Mapping[str, Any]) -> None:
        """Refuse house rules that the rulebook cannot take, naming the first value at fault."""
        self.rulebook()
        try:
            self._parsed(house_rules)
        except ValidationError as error:
            first = error.errors()[0]
            raise Refusal(f"{_plainly(first['msg'])}.", field=str(first["loc"][-1])) from None

    def _parsed(self, house_rules: Mapping[str, Any]) -> BookT:
        overlay = json.dumps(house_rules, sort_keys=True)
        book = versions.parsed(self.book_type, self.version, self.shipped, overlay)
        assert isinstance(book, self.book_type)
        return book

    @property
    def purse(self) -> Counter | None:
        """The counter that is money, if there is one."""
        return next((counter for counter in self.counters.values() if counter.debt), None)

    @property
    def crew_counters(self) -> list[Counter]:
        """Those that a crew can be given: money first."""
        debts = {counter.debt for counter in self.counters.values()}
        kept = (c for c in self.counters.values() if not (c.on_fighters or c.working))
        return sorted((c for c in kept if c.key not in debts), key=lambda c: not c.debt)

    def cards(self, fighters: Iterable[Fighter], crew: Crew, book: BookT) -> list[Card]:
        """As pages show them: with their reminders, and with namesakes told apart."""
        names, cards = namesakes(crew), (self.card(each, crew, book) for each in fighters)
        return [
            replace(card.explained(book.armoury), name=names.get(card.id, card.name))
            for card in cards
        ]

    def figures(self, crew: Crew, book: BookT) -> dict[str, int]:
        return {key: total.value for key, total in self.totals(crew, book).items()}


AnyGame = Game[Any]


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        where = " / ".join(map(str, first["loc"]))
        return f"{where}: {_plainly(first['msg'])}".removeprefix(": ")[:300]
    return f"It has no {error}" if isinstance(error, KeyError) else _plainly(str(error))[:300]


def _plainly(message: str) -> str:
    return message.replace("Input should", "This must").removeprefix("Value error, ").rstrip(".")
