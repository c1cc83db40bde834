"""The editors for a library: its crims, its decks and their cards."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from rules.engine.companion import Companion, Hand, KitMove, Move
from rules.engine.fields import Check, Count, Input, Option, Pick, Text, options
from rules.engine.refusal import Refusal
from rules.urban_manhunt.book import Book
from rules.urban_manhunt.cards import (
    EXAMPLE,
    SLOTS,
    ControlCard,
    CrimCard,
    Deck,
    Demeanor,
    Spawn,
    read_slot,
)
from rules.urban_manhunt.library import Library, starter, untouched

MOST_CRIMS, MOST_DECKS, MOST_CARDS = 60, 5, 60
SPAWN_LINES, MOST_SPAWNED = (1, 2, 3), 9
NOBODY = "none"
LONGEST_NAME = 40


def start(book: Book, crews: object, original: Library | None) -> Library:
    if original is None:
        return starter(book)
    return original.model_copy(update={"name": f"Copy of {original.name}"[:LONGEST_NAME].strip()})


def moves(library: Library, book: Book) -> Iterator[Move]:
    name = (Text("name", "Name", longest=LONGEST_NAME, default=library.name),)
    yield Move("rename", "Rename", partial(_rename, library), "library", inputs=name, edits=True)
    if spare := _spare(library, book):
        clear = partial(_clear, library, book, spare)
        yield Move("clear", "Remove Aftermath’s set", clear, "library")
    yield add_crim_move(library)
    for crim in library.crims:
        key, make = f"crim_{crim.id}", partial(_write_crim, library, crim)
        yield Move(f"edit_{key}", "Edit", make, key, inputs=_crim_inputs(crim), edits=True)
        users = [d.name for d in library.decks if crim.id in _spawned(d.cards)]
        barred = f"A card of {users[0]} spawns it" if users else ""
        remove = partial(_remove, library.crims, crim, crim.name)
        yield Move(f"remove_{key}", "Remove", remove, key, barred=barred)
    full = _full(library.decks, MOST_DECKS, "A library holds at most {} decks")
    name, add = (Text("name", "Name", longest=LONGEST_NAME),), partial(_add_deck, library)
    yield Move("add_deck", "Add a deck", add, "decks", inputs=name, barred=full, any_time=True)
    for deck in library.decks:
        yield from _deck_moves(library, deck)


def add_crim_move(library: Library) -> Move:
    return Move(
        "add_crim",
        "Add a crim’s stat card",
        partial(_write_crim, library, None),
        "crims",
        inputs=_crim_inputs(None),
        barred=_full(library.crims, MOST_CRIMS, "A library holds at most {} crims"),
        any_time=True,
    )


def adding(crim: CrimCard) -> KitMove:
    """The move that types this stat card into a library."""
    return KitMove("add_crim", {field.key: field.default for field in _crim_inputs(crim)})


def card_inputs(library: Library, card: ControlCard | None = None) -> tuple[Input, ...]:
    slots = tuple(Option(str(n), f"Action {n}") for n in SLOTS)
    crims = (Option(NOBODY, "Nobody"), *(Option(str(c.id), c.name) for c in library.crims))
    inputs: list[Input] = [
        Pick(each.lower(), each, slots, default=str(card.slots[each]) if card else None)
        for each in Demeanor
    ]
    for n in SPAWN_LINES:
        spawn = card.spawn[n - 1] if card and n <= len(card.spawn) else None
        who, count = (str(spawn.crim), spawn.count) if spawn else (NOBODY, 1)
        rare = n > 1 and not spawn
        inputs += [
            Pick(f"spawn_{n}", "Spawns" if n == 1 else "And spawns", crims, default=who, rare=rare),
            Count(f"count_{n}", "How many", low=1, high=MOST_SPAWNED, default=count, rare=rare),
        ]
    text = card.event_text if card else ""
    return (
        *inputs,
        Check("restock", "Restocks the pods", default=bool(card and card.restock)),
        Check("event", "Has an event", default=bool(card and card.event)),
        Text("event_text", "The event", longest=120, required=False, default=text, rare=not text),
    )


def read_card(card_id: int, values: dict[str, Any]) -> ControlCard:
    lines = ((values[f"spawn_{n}"], values[f"count_{n}"]) for n in SPAWN_LINES)
    return ControlCard(
        id=card_id,
        slots={each: int(values[each.lower()]) for each in Demeanor},
        spawn=[Spawn(crim=int(crim), count=count) for crim, count in lines if crim != NOBODY],
        restock=values["restock"],
        event=values["event"] or bool(values["event_text"]),
        event_text=values["event_text"],
    )


def _deck_moves(library: Library, deck: Deck) -> Iterator[Move]:
    key, full = f"deck_{deck.id}", _full(deck.cards, MOST_CARDS, "A deck holds at most {} cards")
    add, inputs = partial(_write_card, library, deck, None), card_inputs(library)
    yield Move(
        f"add_card_{deck.id}",
        "Add a Control Card",
        add,
        key,
        inputs=inputs,
        barred=full,
        any_time=True,
    )
    name = (Text("name", "Name", longest=LONGEST_NAME, default=deck.name),)
    rename = partial(_rename, deck, among=library.decks)
    yield Move(f"rename_{key}", "Rename the deck", rename, key, inputs=name, edits=True)
    remove = partial(_remove, library.decks, deck, deck.name)
    yield Move(f"remove_{key}", "Remove the deck", remove, key)
    for card in deck.cards:
        key, edit = f"card_{card.id}", partial(_write_card, library, deck, card)
        inputs = card_inputs(library, card)
        yield Move(f"edit_{key}", "Edit", edit, key, inputs=inputs, edits=True)
        copy = partial(_copy_card, library, deck, card)
        yield Move(f"copy_{key}", "Add a copy", copy, key, barred=full)
        remove = partial(_remove, deck.cards, card, library.describe(card))
        yield Move(f"remove_{key}", "Remove", remove, key)


def _crim_inputs(crim: CrimCard | None) -> tuple[Input, ...]:
    demeanor = crim.demeanor if crim else None
    return (
        Text("name", "Name", longest=30, default=crim.name if crim else ""),
        Pick("demeanor", "Demeanor", options(Demeanor), default=demeanor),
        Count("move", "Move, in inches", high=30, default=crim.move if crim else 5),
        Count("reach", "Melee Range, in inches", high=12, default=crim.reach if crim else 1),
        Count("points", "Points for eliminating it", high=99, default=crim.points if crim else 1),
        *(
            Text(
                f"action_{n}",
                f"Action {n}",
                default=str(crim.slots[n - 1]) if crim else "",
                hint=f"As on the card: “Shoot”, or “{EXAMPLE}”." if n == 1 else "",
            )
            for n in SLOTS
        ),
    )


def _write_crim(library: Library, old: CrimCard | None, hand: Hand, **values: Any) -> None:
    _check_name(values["name"], (crim for crim in library.crims if crim is not old))
    slots = [read_slot(values.pop(f"action_{n}"), f"action_{n}") for n in SLOTS]
    crim = CrimCard(id=old.id if old else library.new_id(), slots=slots, **values)
    _put(library.crims, old, crim)
    hand.say(f"{'Changed' if old else 'Added'} {crim.name}: {'; '.join(map(str, slots))}.")


def _write_card(
    library: Library, deck: Deck, old: ControlCard | None, hand: Hand, **values: Any
) -> None:
    card = read_card(old.id if old else library.new_id(), values)
    _put(deck.cards, old, card)
    hand.say(f"{'Changed a' if old else 'New'} card in {deck.name}: {library.describe(card)}.")


def _copy_card(library: Library, deck: Deck, card: ControlCard, hand: Hand) -> None:
    deck.cards.append(card.model_copy(update={"id": library.new_id()}))
    hand.say(f"Copied a card in {deck.name}: {library.describe(card)}.")


def _add_deck(library: Library, hand: Hand, name: str) -> None:
    _check_name(name, library.decks)
    library.decks.append(Deck(id=library.new_id(), name=name))
    hand.say(f"Added the deck {name}.")


def _rename(thing: Library | Deck, hand: Hand, name: str, among: Iterable[Deck] = ()) -> None:
    _check_name(name, (other for other in among if other is not thing))
    hand.say(f"{thing.name} is now called {name}.")
    thing.name = name


def _remove(shelf: list[Any], thing: object, name: str, hand: Hand) -> None:
    shelf.remove(thing)
    hand.say(f"Removed {name}.")


def _spare(library: Library, book: Book) -> set[int]:
    """What came with the library and is unchanged, but for crims that the group's cards spawn."""
    ours = untouched(library, book)
    return ours - _spawned(card for card in library.cards if card.id not in ours)


def _clear(library: Library, book: Book, spare: set[int], hand: Hand) -> None:
    library.crims = [crim for crim in library.crims if crim.id not in spare]
    for deck in library.decks:
        deck.cards = [card for card in deck.cards if card.id not in spare]
    hand.say("Removed Aftermath’s set. What you added or changed stays, with the crims it spawns.")
    deck_of_ours = next((d for d in library.decks if d.name == book.starter.deck), None)
    if deck_of_ours and deck_of_ours.cards:
        taken = {deck.name.casefold() for deck in library.decks}
        names = (f"Deck {n}" for n in range(1, MOST_DECKS + 1))
        _rename(deck_of_ours, hand, next(name for name in names if name.casefold() not in taken))
    elif deck_of_ours:
        library.decks.remove(deck_of_ours)


def _spawned(cards: Iterable[ControlCard]) -> set[int]:
    return {each.crim for card in cards for each in card.spawn}


def _check_name(name: str, others: Iterable[CrimCard | Deck]) -> None:
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refusal(f"There is already one called {name}.", field="name")


def _put(shelf: list[Any], old: object, new: object) -> None:
    if old is None:
        shelf.append(new)
    else:
        shelf[shelf.index(old)] = new


def _full(shelf: list[Any], most: int, message: str) -> str:
    return message.format(most) if len(shelf) >= most else ""


EDITOR: Companion[Library, Book] = Companion(
    key="crim-cards",
    name="Card library",
    text="Type in your crims and Control Decks once, and use them in every hunt.",
    state_type=Library,
    start=start,
    moves=moves,
    progress=lambda library, book: library.name,
)
