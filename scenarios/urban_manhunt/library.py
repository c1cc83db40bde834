"""What the page of a card library shows."""

from dataclasses import dataclass

from rules.site.tabletop import Scene
from rules.urban_manhunt.cards import ControlCard, CrimCard, Deck
from rules.urban_manhunt.library import Library, untouched
from scenarios.controls import Controls, Group


@dataclass(frozen=True)
class CrimEntry:
    crim: CrimCard
    about: str
    is_ours: bool


@dataclass(frozen=True)
class CardEntry:
    card: ControlCard
    about: str
    text: str
    is_ours: bool


@dataclass(frozen=True)
class DeckEntry:
    deck: Deck
    cards: list[CardEntry]
    groups: list[Group]

    @property
    def is_ours(self) -> bool:
        return bool(self.cards) and all(card.is_ours for card in self.cards)


class LibraryScreen:
    template = "scenarios/urban_manhunt/library.html"
    stage = "editing"

    def __init__(self, scene: Scene, controls: Controls, at: str) -> None:
        library: Library = scene.state
        self.chosen = controls[at]
        ours = untouched(library, scene.book)
        self.crims = [CrimEntry(c, f"crim_{c.id}", c.id in ours) for c in library.crims]
        self.decks = [
            DeckEntry(
                deck,
                [
                    CardEntry(c, f"card_{c.id}", library.describe(c), c.id in ours)
                    for c in deck.cards
                ],
                controls[f"deck_{deck.id}"],
            )
            for deck in library.decks
        ]
