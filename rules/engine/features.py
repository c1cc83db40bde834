"""The optional parts of a game. Declaring one turns on its pages, routes and jobs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from rules.engine.cards import Panel
from rules.engine.changes import Change, Remove
from rules.engine.crew import Crew, Fighter, Item
from rules.engine.draft import MatchKind, Requirement, Scenario
from rules.engine.facts import BattleFacts, Peer, Phase, StakeFacts
from rules.engine.fields import Option, Pick
from rules.engine.play import Play
from rules.engine.rulebook import Row, Rulebook, Table
from rules.engine.script import Script

BookT = TypeVar("BookT", bound=Rulebook)


@dataclass(frozen=True)
class Allowance:
    """A `counter` that a cycle with no battles gives, and that defaults leave for the player.

    `spending` spends it outside a turn. It lasts until the crew's next battle; `terms` say so.
    """

    counter: str
    spending: Script
    terms: str


@dataclass(frozen=True)
class OpenShop(Generic[BookT]):
    """Buying between cycles, in a campaign whose rules say that it `is_open`."""

    script: Script
    is_open: Callable[[BookT], bool]


@dataclass(frozen=True)
class Season(Generic[BookT]):
    """Cycles, for a game that has them. `income` and `ranks` ask nothing: jobs run them.

    `stretched(rounds)` gives the house rules for a season with that many cycles of battles.
    `foresee_defaults(crew, book, actions_chosen)` says in general what is done for an absent
    player, after whatever the scripts `foretell`.
    """

    phases: Callable[[BookT], Sequence[Phase]]
    stretched: Callable[[int], Mapping[str, object]]
    actions: Script
    income: Script
    ranks: Script
    update: Script
    foresee_defaults: Callable[[Crew, BookT, bool], Sequence[str]]
    allowance: Allowance | None = None
    shop: OpenShop[BookT] | None = None


@dataclass(frozen=True)
class Stakes(Generic[BookT]):
    """Ground that is fought over, for a game that has it.

    `barred(stake, phase, sides, any_unclaimed)` says why a battle cannot have that stake.
    `described(name, book)` is a holding's rule, where there is more to it than its worth.
    """

    kinds: Callable[[BookT], Mapping[str, str]]
    pool_per_crew: Callable[[BookT, Random], Sequence[str]]
    barred: Callable[[StakeFacts, str, Sequence[Crew], bool], str]
    described: Callable[[str, BookT], str] = lambda name, book: ""


@dataclass(frozen=True)
class ScenarioRoll:
    """One of the rolls that make up a scenario. `side` is 0 for the challenger, or else 1."""

    key: str
    table: Table[Row]
    side: int


@dataclass(frozen=True)
class Challenges(Generic[BookT]):
    """For a game whose players take turns to challenge, once a cycle.

    `turn_order(cycle, totals)` is a sort key; a draw breaks ties. `declining(book, has_challenged,
    challenges_received)` says why it costs nothing, if so; otherwise the stake is forfeit, and
    `penalty(crew, phase, book)` befalls a crew that held it. `terms(sides, book)` briefs both.
    """

    turn_order: Callable[[int, Mapping[str, int]], int]
    declining: Callable[[BookT, bool, int], str]
    penalty: Callable[[Crew, str, BookT], Sequence[Change]]
    terms: Callable[[Sequence[Crew], BookT], Sequence[str]]
    scenario: Callable[[BookT], Sequence[ScenarioRoll]]


@dataclass(frozen=True)
class Meeting(Generic[BookT]):
    """For a game that starts before the table: what both sides agree on, and getting ready.

    `questions(sides, played)` are asked when a battle is set up, and again with its result.
    `check` refuses answers that do not go together. `briefing` is one side's sheet.
    """

    questions: Callable[[Sequence[Option], bool], Sequence[Pick]]
    check: Callable[[Mapping[str, str]], None]
    preparing: Script
    briefing: Callable[[BattleFacts, BookT], Panel] | None = None


@dataclass(frozen=True)
class Specials(Generic[BookT]):
    """For a game played to a schedule, with drafted Special rounds that end in a finale.

    `required(players by faction)` gives one round's matches, or refuses if they cannot be seated.
    `uneven(players by faction)` says why a campaign cannot start with those factions, if so.
    `lengths(players, book)` names each preset: the ordinary games each player has before each
    Special round. `opening_rules(players, book, chance)` are house rules drawn as play begins.
    `draft_note(peers)` is anything the rules add about this draft's order.
    `wins` is the key of the tally that counts wins in Special rounds, if the game has one.
    """

    name: str
    most_rounds: int
    kinds: tuple[MatchKind, ...]
    required: Callable[[Mapping[str, int]], Requirement]
    uneven: Callable[[Mapping[str, int]], str]
    lengths: Callable[[int, BookT], Mapping[str, Sequence[int]]]
    scenarios: Callable[[BookT], Sequence[Scenario]]
    opening_rules: Callable[[int, BookT, Random], Mapping[str, Any]]
    draft_note: Callable[[Sequence[Peer]], str]
    wins: str = ""


@dataclass(frozen=True)
class Trading(Generic[BookT]):
    """For a game whose crews may trade `counters`, gear and holdings with each other.

    `give_up(play, item)` takes an item off its crew, or refuses. `captor_of(fighter)` is the id of
    the crew that holds them captive, if one does. `hand_over(play, captive, crew)` is played on the
    captive's own crew, and gives them to another captor or, if `crew` is their own, frees them.
    """

    counters: tuple[str, ...]
    give_up: Callable[[Play[BookT, Any], Item], None] = lambda play, item: play.change(Remove(item))
    captor_of: Callable[[Fighter], str] = lambda fighter: ""
    hand_over: Callable[[Play[BookT, Any], Fighter, Crew], None] = lambda play, captive, crew: None


@dataclass(frozen=True)
class Tool:
    """A public calculator: `run` is handed a `takes` and the book, and returns a `gives`."""

    path: str
    takes: type[BaseModel]
    gives: type[BaseModel]
    run: Callable[[Any, Any], BaseModel]


AnySpecials = Specials[Any]
