"""The state of one hunt."""

from enum import StrEnum

from rules.engine.companion import Piece, Tabletop
from rules.engine.game import MOST_SIDES
from rules.urban_manhunt.cards import Action, ControlCard, CrimCard, Deck
from rules.urban_manhunt.library import Library

MOST_HUNTERS = MOST_SIDES
MOST_IN_THE_ZONE = 40


class Stage(StrEnum):
    SET_UP = "set_up"
    FLIP = "flip"
    TURN = "turn"
    OVER = "over"


class Kill(Piece):
    name: str
    points: int


class Hunter(Piece):
    """In a campaign they are the `member` of a `crew`, whose `bench` names its hunters by id."""

    id: int
    name: str
    crew: str = ""
    crew_name: str = ""
    member: str = ""
    bench: dict[str, str] = {}
    kills: list[Kill] = []
    style: list[int] = []
    is_out: bool = False

    @property
    def points(self) -> int:
        return sum(kill.points for kill in self.kills) + sum(self.style)


class Order(Piece):
    """One that `needs_terrain` turns into Flee if the table has none of that kind."""

    action: Action
    text: str
    needs_terrain: bool = False


class Crim(Piece):
    """`engaged` holds hunters' ids. `order` is this turn's, once it has been given."""

    id: int
    card: int
    name: str
    hidden: bool = False
    engaged: list[int] = []
    order: Order | None = None


class Hunt(Tabletop):
    """`pile` holds the ids of the cards yet to be flipped; `news`, what this turn's card did.

    `unsaved` holds the ids of stat cards that were typed in here, and are in no library yet.
    """

    stage: Stage = Stage.SET_UP
    library: Library
    unsaved: list[int] = []
    deck_id: int | None
    pile: list[int] = []
    card: ControlCard | None = None
    news: list[str] = []
    turn: int = 0
    hunters: list[Hunter] = []
    first_player: int = 0
    crims: list[Crim] = []
    spawned: dict[int, int] = {}
    next_id: int = 1

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    @property
    def deck(self) -> Deck | None:
        return next((deck for deck in self.library.decks if deck.id == self.deck_id), None)

    @property
    def hunting(self) -> list[Hunter]:
        return [hunter for hunter in self.hunters if not hunter.is_out]

    def card_of(self, crim: Crim) -> CrimCard:
        return self.library.crim(crim.card)

    def engaged_with(self, crim: Crim) -> list[Hunter]:
        return [hunter for hunter in self.hunting if hunter.id in crim.engaged]

    def place(self, card: CrimCard) -> Crim:
        """Crims of one type are numbered, and no number is used twice."""
        self.spawned[card.id] = number = self.spawned.get(card.id, 0) + 1
        self.crims.append(Crim(id=self.new_id(), card=card.id, name=f"{card.name} {number}"))
        return self.crims[-1]
