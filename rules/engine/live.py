"""A battle that is tracked as it is played: what a game declares for it, and what its rules see."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from rules.engine.cards import Card
from rules.engine.crew import Crew, Fighter
from rules.engine.facts import BattleFacts
from rules.engine.fields import Values
from rules.engine.play import Roll
from rules.engine.prompts import GridRow
from rules.engine.rulebook import Rulebook

BookT = TypeVar("BookT", bound=Rulebook)
# The keys of the trackers that the site itself reads.
DOWN, FLED, ARRIVED, CHECKED = "down", "fled", "arrived", "checked"
# The keys of `BattleFacts.details` that a muster may read.
ATTACKER, SIZE_ROLL = "attacker", "size_roll"


@dataclass(frozen=True)
class Tracker:
    """Something that is kept count of for a model or a crew.

    A `flag` is on or off, and a `turn` is on for one round. A `level` goes up and down from its
    `start`. A `deed` only adds up, and is what earns something.
    """

    key: str
    label: str
    kind: Literal["flag", "turn", "level", "deed"] = "flag"
    most: int = 1
    start: int = 0


ACTIVATED = Tracker("activated", "Activated", "turn")


@dataclass(frozen=True)
class Model:
    """Somebody on the table, as they were when play began.

    `tags` and `figures` are for the game's own use. One `in_reserve` has yet to arrive.
    """

    id: str
    name: str
    detail: str = ""
    tags: tuple[str, ...] = ()
    figures: dict[str, int] = field(default_factory=dict)
    trackers: tuple[Tracker, ...] = ()
    set: str = ""
    was_drawn: bool = False
    in_reserve: bool = False

    def is_a(self, *tags: str) -> bool:
        return not set(tags).isdisjoint(self.tags)


@dataclass(frozen=True)
class Force:
    """What one crew has brought. Allies have the same `team`."""

    id: str
    name: str
    team: int
    models: tuple[Model, ...]
    trackers: tuple[Tracker, ...] = ()


@dataclass(frozen=True)
class Blow:
    """With nobody `by`, it was a fall or a hazard."""

    by: str
    target: str
    round: int


@dataclass(frozen=True)
class State:
    """How a battle stands. `takedowns` and `rolls` are by their victim, `values` by owner and key.

    `downings` left their victim on the table.
    """

    forces: Sequence[Force]
    round: int = 1
    takedowns: Mapping[str, Blow] = field(default_factory=dict)
    downings: Sequence[Blow] = ()
    values: Mapping[tuple[str, str], int] = field(default_factory=dict)
    rolls: Mapping[str, tuple[int, ...]] = field(default_factory=dict)

    @cached_property
    def models(self) -> dict[str, Model]:
        return {model.id: model for force in self.forces for model in force.models}

    @cached_property
    def force_of(self) -> dict[str, Force]:
        return {model.id: force for force in self.forces for model in force.models}

    def value(self, owner: Model | Force, key: str) -> int:
        start = next((each.start for each in owner.trackers if each.key == key), 0)
        return self.values.get((owner.id, key), start)

    def deeds(self, owner: Model | Force) -> dict[str, int]:
        return {t.key: self.value(owner, t.key) for t in owner.trackers if t.kind == "deed"}

    def enemies_of(self, force: Force) -> list[Force]:
        return [other for other in self.forces if other.team != force.team]

    def is_hostile(self, blow: Blow) -> bool:
        return bool(blow.by) and self.force_of[blow.by].team != self.force_of[blow.target].team

    def victims_of(self, model: Model) -> list[Model]:
        """The enemies that it took down."""
        blows = (b for b in self.takedowns.values() if b.by == model.id and self.is_hostile(b))
        return [self.models[blow.target] for blow in blows]

    def took_part(self, model: Model) -> bool:
        """One in reserve who has done or suffered anything must have arrived."""
        blows = (*self.takedowns.values(), *self.downings)
        return (
            not model.in_reserve
            or any([self.value(model, ARRIVED), *self.deeds(model).values()])
            or any(model.id in (blow.by, blow.target) for blow in blows)
        )

    def is_gone(self, model: Model) -> bool:
        return model.id in self.takedowns or bool(self.value(model, FLED))

    def on_the_table(self, force: Force) -> list[Model]:
        return [
            model for model in force.models if self.took_part(model) and not self.is_gone(model)
        ]


@dataclass(frozen=True)
class Candidate:
    """One who `is_free` takes up no place. One who `follows` another comes with them, if that
    one has any of the sets `only_with`. One `is_extra` may be picked beyond the number.
    """

    id: str
    barred: str = ""
    is_free: bool = False
    is_extra: bool = False
    may_be_spared: bool = False
    follows: str = ""
    only_with: tuple[str, ...] = ()


@dataclass(frozen=True)
class Muster:
    """How a crew is picked: so many `chosen`, or any number, then some `drawn`, then a `reserve`.

    If it `is_settled`, everyone who is not barred plays.
    """

    candidates: Sequence[Candidate]
    text: str = ""
    chosen: int | None = None
    drawn: int = 0
    reserve: int = 0
    is_settled: bool = False
    tactics: Sequence[str] = ()
    most_tactics: int = 0


@dataclass(frozen=True)
class Due:
    """A check that a crew must make for a round. With no `round`, it is only a remark."""

    text: str
    round: int = 0


@dataclass(frozen=True)
class Filing:
    """`sheet` holds the rows of the game's grid. `answers` are given to its sequence outright."""

    sheet: dict[str, Values]
    answers: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Live(Generic[BookT]):
    """For a game that can be tracked at the table. `out` and `down` are its words for a blow.

    `tactics` and `spared` name what a muster offers, and those who may be kept out of its draw.
    `briefing` and `trackers` are one side's. `guests` fight for a crew without being on its roster,
    and `stand_ins`, each a name with its tags, for a crew that has none. `injury` is a roll that
    may be made on the spot.
    In the sequence's `grid`, a victim's row has the values `fell`, and a victor counts in `felled`.
    """

    out: str
    down: str = ""
    tactics: str = ""
    spared: str = ""
    briefing: Callable[[BattleFacts, BookT], Iterable[str]] = lambda facts, book: ()
    muster: Callable[[BattleFacts, BookT], Muster]
    model: Callable[[Fighter, Card, Crew, BookT], Model]
    guests: Callable[[BattleFacts], Sequence[Model]] = lambda facts: ()
    stand_ins: Mapping[str, tuple[str, ...]]
    trackers: Callable[[BattleFacts, BookT], Sequence[Tracker]]
    due: Callable[[Force, State], Iterable[Due]] = lambda force, state: ()
    injury: Callable[[Fighter, BookT], Roll | None] = lambda fighter, book: None
    filing: Callable[[Force, State], Filing]
    grid: str
    fell: Values
    felled: tuple[str, ...] = ()


def model_of(fighter: Fighter, card: Card, trackers: Iterable[Tracker], *tags: str) -> Model:
    """With the card's stats as its figures."""
    digits = {stat.key: "".join(filter(str.isdigit, stat.text)) for stat in card.stats}
    figures = {key: int(text) for key, text in digits.items() if text}
    known_as = tuple(dict.fromkeys((fighter.kind, *fighter.tags, *tags)))
    return Model(fighter.id, card.name, fighter.profile, known_as, figures, tuple(trackers))


def wounds(card: Card, stat: str, label: str) -> Tracker:
    full = next(int(each.text) for each in card.stats if each.key == stat)
    return Tracker("wounds", label, "level", most=full, start=full)


def prefilled(rows: Iterable[GridRow], facts: BattleFacts, absent: Values) -> list[GridRow]:
    """A grid's rows with what was tracked as their defaults. Those left out of it were `absent`."""
    sheet = facts.own.sheet

    def filled(row: GridRow) -> GridRow:
        known = sheet.get(row.key, absent if sheet else {})
        inputs = (replace(i, default=known[i.key]) if i.key in known else i for i in row.inputs)
        return replace(row, inputs=tuple(inputs))

    return [filled(row) for row in rows]
