"""What a game declares to be played at the table: a state, and the moves open in it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from rules.engine.cards import Total
from rules.engine.crew import Crew
from rules.engine.dice import dice
from rules.engine.fields import Input, Values
from rules.engine.refusal import Refusal


class Piece(BaseModel):
    """Part of a table's state. A move changes its own copy in place."""

    model_config = ConfigDict(extra="forbid")


class Tabletop(Piece):
    """All of a table's state. A campaign's table takes its house rules from the campaign."""

    house_rules: dict[str, Any] = {}
    in_campaign: bool = False


@dataclass(frozen=True)
class Said:
    """A line of a table's log. One with `faces` is a roll, and `text` is what it was for."""

    text: str
    dice: str = ""
    faces: tuple[int, ...] = ()
    by_app: bool = False

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Wanted:
    """A roll that a move is waiting for. `highest` is the top face that may be typed in."""

    label: str
    dice: str
    count: int
    highest: int

    def clean(self, faces: Sequence[int]) -> tuple[int, ...]:
        read = tuple(10 if face == 0 and self.highest == 10 else face for face in faces)
        if len(read) != self.count or not all(1 <= face <= self.highest for face in read):
            wanted = "one face" if self.count == 1 else f"{self.count} faces"
            raise Refusal(f"This roll takes {wanted} from 1 to {self.highest}.", field="faces")
        return read


class Wanting(Exception):
    """Stops a move at a roll that has not been made."""

    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted


class Hand:
    """What a move is handed: its dice, and the log. It runs again from the top for each roll.

    `chance` is for shuffles and draws, which come after a move's last roll. The app throws its dice
    with `rolling`, if it is to.
    """

    def __init__(self, thrown: Iterable[Said], chance: Random, rolling: Random | None) -> None:
        self.chance = chance
        self.lines: list[Said] = []
        self._thrown = iter(thrown)
        self._rolling = rolling

    def say(self, text: str) -> None:
        self.lines.append(Said(text))

    def roll(self, label: str, name: str, highest: int = 0) -> int:
        die, line = dice(name), next(self._thrown, None)
        if line is None:
            if self._rolling is None:
                raise Wanting(Wanted(label, name, die.count, highest or die.sides))
            line = Said(label, name, tuple(die.throw(self._rolling)), by_app=True)
        self.lines.append(line)
        return die.score(line.faces)


@dataclass(frozen=True)
class KitMove:
    """A move to make in the library that a game is played with."""

    key: str
    values: Values


@dataclass(frozen=True)
class Move:
    """Something that can be done now, or with `barred` the reason that it cannot.

    `make(hand, **values)` carries it out. `about` and `group` say where it belongs on the page.
    A `leading` move is the obvious next one; a `chosen` one names how things already stand.
    An `any_time` move only adds something, so it is taken even if another phone has moved since.
    One that `edits` rolls no dice, and its inputs default to how the thing stands, so it can be
    merged with another phone's edit. One that `saves` something to the library is made by itself as
    soon as it opens, if that player can.
    """

    key: str
    label: str
    make: Callable[..., None]
    about: str = ""
    _: KW_ONLY
    group: str = ""
    inputs: tuple[Input, ...] = ()
    text: str = ""
    barred: str = ""
    leading: bool = False
    chosen: bool = False
    any_time: bool = False
    edits: bool = False
    saves: KitMove | None = None


@dataclass(frozen=True)
class Score:
    """One side's points. In a campaign, `sheet` fills in that `crew`'s report, row by row."""

    points: Total
    crew: str = ""
    sheet: Mapping[str, Values] = field(default_factory=dict)


def winners(scores: Sequence[Score]) -> list[Score]:
    best = max((score.points.value for score in scores), default=0)
    return [score for score in scores if score.points.value == best]


StateT = TypeVar("StateT", bound=Tabletop)
BookT = TypeVar("BookT")


@dataclass(frozen=True, kw_only=True)
class Companion(Generic[StateT, BookT]):
    """`start(book, crews, kit)` lays a new table; there are no crews outside a campaign.

    `scores` is empty until the game is over. `seats` name the sides, if their order matters.
    `usual_seats` gives the seat that a faction takes unless its player says otherwise.
    `kit` is the editor of what the game is played with, whose state `start` may be handed. The
    editor's own `start` is handed one to copy.
    `lost(sheet, book)` gives the members that a score's sheet will take off their roster.
    `pieces` start the `about` of things whose moves do not mind what other such things just did.
    """

    key: str
    name: str
    text: str
    state_type: type[StateT]
    start: Callable[[BookT, Sequence[Crew], Any], StateT]
    moves: Callable[[StateT, BookT], Iterable[Move]]
    progress: Callable[[StateT, BookT], str]
    scores: Callable[[StateT, BookT], Sequence[Score]] = lambda state, book: ()
    seats: tuple[str, ...] = ()
    usual_seats: Mapping[str, str] = field(default_factory=dict)
    pieces: tuple[str, ...] = ()
    lost: Callable[[Mapping[str, Values], BookT], Iterable[str]] | None = None
    kit: "Companion[Any, BookT] | None" = None


AnyCompanion = Companion[Any, Any]
