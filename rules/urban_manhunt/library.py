"""A group's crims and Control Decks, starting from our own set."""

from rules.engine.companion import Tabletop
from rules.urban_manhunt.book import Book
from rules.urban_manhunt.cards import ControlCard, CrimCard, Deck, Demeanor, Spawn, read_slot


class Library(Tabletop):
    """Crims, decks and cards share one run of ids. Those up to `last_of_ours` came with it."""

    name: str = "Our cards"
    crims: list[CrimCard] = []
    decks: list[Deck] = []
    next_id: int = 1
    last_of_ours: int = 0

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def crim(self, crim_id: int) -> CrimCard:
        return next(crim for crim in self.crims if crim.id == crim_id)

    @property
    def cards(self) -> list[ControlCard]:
        return [card for deck in self.decks for card in deck.cards]

    @property
    def everything(self) -> list[CrimCard | ControlCard]:
        return [*self.crims, *self.cards]

    def is_ours(self, thing: CrimCard | ControlCard | Deck) -> bool:
        return thing.id <= self.last_of_ours

    def spawned_by(self, card: ControlCard) -> str:
        return ", ".join(f"{each.count} × {self.crim(each.crim).name}" for each in card.spawn)

    def describe(self, card: ControlCard) -> str:
        """A Control Card on one line, starting with its four slots."""
        slots = "-".join(str(card.slots[demeanor]) for demeanor in Demeanor)
        marks = (self.spawned_by(card), "event" * card.event, "restock" * card.restock)
        return " · ".join(filter(None, (slots, *marks)))


def starter(book: Book) -> Library:
    library, ours = Library(), book.starter
    for crim in ours.crims:
        slots = [read_slot(text) for text in crim.slots]
        library.crims.append(CrimCard(id=library.new_id(), **dict(crim) | {"slots": slots}))
    ids = {crim.name: crim.id for crim in library.crims}
    cards = [
        ControlCard(
            id=library.new_id(),
            slots=dict(zip(Demeanor, card.slots, strict=True)),
            spawn=[Spawn(crim=ids[name], count=count) for name, count in card.spawn.items()],
            restock=card.restock,
            event=bool(card.event),
            event_text=card.event,
        )
        for card in ours.cards
    ]
    library.decks.append(Deck(id=library.new_id(), name=ours.deck, cards=cards))
    library.last_of_ours = library.decks[0].id
    return library


def untouched(library: Library, book: Book) -> set[int]:
    """The ids of the crims and cards that are still as they came. The rest are the group's work."""
    shipped = {each.id: each for each in starter(book).everything}
    return {e.id for e in library.everything if library.is_ours(e) and e == shipped.get(e.id)}
