"""What the page of a hunt shows."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.companion import Move
from rules.site.tabletop import Scene
from rules.urban_manhunt import manhunt, orders
from rules.urban_manhunt.cards import CrimCard, Demeanor, Slot
from rules.urban_manhunt.hunt import Crim, Hunt, Hunter, Stage
from rules.urban_manhunt.library import untouched
from scenarios.controls import Controls, Group, buttons


@dataclass(frozen=True)
class CrimRow:
    """`slot` is the one that this turn's Control Card picks, and `number` says which."""

    crim: Crim
    card: CrimCard
    about: str
    engaged: list[Hunter]
    number: int | None
    slot: Slot | None
    order: Move | None
    groups: list[Group]


@dataclass(frozen=True)
class HunterRow:
    hunter: Hunter
    about: str
    is_first: bool
    groups: list[Group]


class HuntScreen:
    template = "scenarios/urban_manhunt/hunt.html"

    def __init__(self, scene: Scene, controls: Controls, at: str) -> None:
        self.hunt: Hunt = scene.state
        self.book = scene.book
        self.controls = controls
        self.stage = self.hunt.stage
        self.spawn_below = len(self.hunt.hunting) + scene.book.numbers.spawn_margin

    @property
    def uses_our_cards(self) -> bool:
        deck, ours = self.hunt.deck, untouched(self.hunt.library, self.book)
        return bool(deck and any(card.id in ours for card in deck.cards))

    @property
    def slots(self) -> list[tuple[Demeanor, int]]:
        card = self.hunt.card
        return [(demeanor, card.slots[demeanor]) for demeanor in Demeanor] if card else []

    @property
    def first_player(self) -> Hunter:
        return self.hunt.hunters[self.hunt.first_player]

    @property
    def hunters(self) -> Iterator[HunterRow]:
        for hunter in self.hunt.hunters:
            about = manhunt.about(hunter)
            yield HunterRow(hunter, about, hunter is self.first_player, self.controls[about])

    @property
    def crims(self) -> Iterator[CrimRow]:
        hunt = self.hunt
        for crim in hunt.crims:
            about = orders.about(crim)
            number, slot = orders.slot_for(hunt, crim) if hunt.stage is Stage.TURN else (None, None)
            order = next(iter(buttons(self.controls[about], orders.ORDER)), None)
            others = [group for group in self.controls[about] if group.name != orders.ORDER]
            card, engaged = hunt.card_of(crim), hunt.engaged_with(crim)
            yield CrimRow(crim, card, about, engaged, number, slot, order, others)
