"""The companion for a hunt: its hunters, its turns and its scores."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rules.engine.cards import Total
from rules.engine.companion import Companion, Hand, Move, Score
from rules.engine.crew import Crew
from rules.engine.fields import Option, Pick, Picks, Text
from rules.engine.refusal import Refusal
from rules.urban_manhunt import control, editing, orders, report
from rules.urban_manhunt.book import Book
from rules.urban_manhunt.cards import CrimCard
from rules.urban_manhunt.control import STAGE
from rules.urban_manhunt.hunt import MOST_HUNTERS, MOST_IN_THE_ZONE, Hunt, Hunter, Stage
from rules.urban_manhunt.library import Library, starter

DECK, HUNTERS, ZONE, ENDING, UNSAVED = "deck", "hunters", "crims", "ending", "unsaved"


def about(hunter: Hunter) -> str:
    return f"hunter_{hunter.id}"


def start(book: Book, crews: Sequence[Crew], kit: Library | None) -> Hunt:
    library = kit or starter(book)
    newest = next((deck.id for deck in reversed(library.decks) if deck.cards), None)
    hunt = Hunt(library=library, deck_id=newest)
    for crew in crews:
        bench = {member.id: member.name for member in crew.roster}
        member, name = next(iter(bench.items()), ("", crew.name))
        stable = {"crew": crew.id, "crew_name": crew.name, "member": member}
        hunt.hunters.append(Hunter(id=hunt.new_id(), name=name, bench=bench, **stable))
    if not crews:
        hunt.hunters.append(Hunter(id=hunt.new_id(), name="Hunter 1"))
    return hunt


def moves(hunt: Hunt, book: Book) -> Iterator[Move]:
    for card in map(hunt.library.crim, hunt.unsaved):
        label, save = f"Save {card.name} to the library", partial(_save, hunt, card)
        yield Move(f"save_{card.id}", label, save, UNSAVED, saves=editing.adding(card))
    match hunt.stage:
        case Stage.OVER:
            return
        case Stage.SET_UP:
            yield from _set_up_moves(hunt)
        case Stage.FLIP:
            yield from control.moves(hunt, book)
        case Stage.TURN:
            idle = [crim.name for crim in hunt.crims if not crim.order] if hunt.hunting else []
            label = "End the hunt" if _why_it_ends(hunt, book) else "End the turn"
            barred = f"Still to get an order: {', '.join(idle)}" if idle else ""
            end = partial(_end_turn, hunt, book)
            yield Move("end_turn", label, end, STAGE, barred=barred, leading=True)
    if hunt.turn:
        yield from _hunter_moves(hunt, book)
        yield Move("call_it", "End it now", partial(_end, hunt, "the players call it"), ENDING)
    for crim in hunt.crims:
        yield from orders.moves(hunt, crim)
    yield from _zone_moves(hunt)


def _set_up_moves(hunt: Hunt) -> Iterator[Move]:
    yield Move("begin", "Begin the hunt", partial(_open_turn, hunt), STAGE, leading=True)
    decks = [(deck.id, deck.name) for deck in hunt.library.decks if deck.cards]
    for deck_id, name in (*decks, (None, "Our own cards, tapped in as drawn")):
        use, chosen = partial(_use_deck, hunt, deck_id, name), hunt.deck_id == deck_id
        yield Move(f"deck_{deck_id or 'physical'}", name, use, DECK, chosen=chosen)
    for n, hunter in enumerate(hunt.hunters):
        move = partial(Move, about=about(hunter))
        first, chosen = partial(_go_first, hunt, n), n == hunt.first_player
        yield move(f"first_{hunter.id}", "First Player", first, chosen=chosen)
        for member, name in hunter.bench.items():
            send, chosen = partial(_send, hunter, member), member == hunter.member
            yield move(f"send_{member}", name, send, group="Who hunts", chosen=chosen)
        if not hunt.in_campaign:
            barred = "A hunt needs a hunter" if len(hunt.hunters) == 1 else ""
            yield move(f"leave_{hunter.id}", "Remove", partial(_leave, hunt, hunter), barred=barred)
        if not hunter.bench:
            named, rename = (_name(hunter.name),), partial(_name_hunter, hunt, hunter)
            yield move(f"rename_{hunter.id}", "Rename", rename, inputs=named, edits=True)
    if not hunt.in_campaign:
        full = f"At most {MOST_HUNTERS} hunters" if len(hunt.hunters) >= MOST_HUNTERS else ""
        add, named = partial(_name_hunter, hunt, None), (_name(),)
        yield Move("join", "Add a hunter", add, HUNTERS, inputs=named, barred=full, any_time=True)


def _hunter_moves(hunt: Hunt, book: Book) -> Iterator[Move]:
    bonus = book.numbers.style_points
    for hunter in hunt.hunters:
        move = partial(Move, about=about(hunter))
        barred = "" if hunter.kills else "Style points go with an elimination"
        style = partial(_style, hunter, bonus)
        yield move(f"style_{hunter.id}", f"+{bonus} for style", style, barred=barred)
        label = "Back in the hunt" if hunter.is_out else "Out of the hunt"
        yield move(f"out_{hunter.id}", label, partial(_toggle_out, hunt, hunter))
    if len(hunt.hunting) > 1:
        names = tuple(Option(str(hunter.id), hunter.name) for hunter in hunt.hunting)
        tied, pick = (Picks("tied", "Equally near", names),), partial(_break_tie, hunt)
        yield Move("tie", "Break a tie for nearest", pick, HUNTERS, inputs=tied)


def _zone_moves(hunt: Hunt) -> Iterator[Move]:
    cards = tuple(Option(str(card.id), card.name) for card in hunt.library.crims)
    is_full = len(hunt.crims) >= MOST_IN_THE_ZONE
    barred = f"The zone holds at most {MOST_IN_THE_ZONE} crims" if is_full else ""
    if cards:
        place, inputs = partial(_place, hunt), (Pick("crim", "Type", cards),)
        yield Move("place", "Place a crim by hand", place, ZONE, inputs=inputs, barred=barred)
    add = editing.add_crim_move(hunt.library)
    yield replace(add, make=partial(_add_crim, hunt, add))


def _add_crim(hunt: Hunt, add: Move, hand: Hand, **values: Any) -> None:
    add.make(hand, **values)
    hunt.unsaved.append(hunt.library.crims[-1].id)


def _save(hunt: Hunt, card: CrimCard, hand: Hand) -> None:
    hunt.unsaved.remove(card.id)
    hand.say(f"{card.name} is saved to the library.")


def _name(default: str = "") -> Text:
    return Text("name", "Name", longest=30, default=default)


def _name_hunter(hunt: Hunt, hunter: Hunter | None, hand: Hand, name: str) -> None:
    if any(h.name.casefold() == name.casefold() for h in hunt.hunters if h is not hunter):
        raise Refusal(f"There is already a hunter called {name}.", field="name")
    if hunter:
        hand.say(f"{hunter.name} is now {name}.")
        hunter.name = name
    else:
        hunt.hunters.append(Hunter(id=hunt.new_id(), name=name))
        hand.say(f"{name} joins the hunt.")


def _leave(hunt: Hunt, hunter: Hunter, hand: Hand) -> None:
    first = hunt.hunters[hunt.first_player]
    hunt.hunters.remove(hunter)
    hunt.first_player = 0 if first is hunter else hunt.hunters.index(first)
    hand.say(f"{hunter.name} leaves.")


def _send(hunter: Hunter, member: str, hand: Hand) -> None:
    hunter.member, hunter.name = member, hunter.bench[member]
    hand.say(f"{hunter.crew_name} sends {hunter.name}.")


def _go_first(hunt: Hunt, n: int, hand: Hand) -> None:
    hunt.first_player = n
    hand.say(f"{hunt.hunters[n].name} will be the First Player.")


def _use_deck(hunt: Hunt, deck_id: int | None, name: str, hand: Hand) -> None:
    hunt.deck_id = deck_id
    hand.say(f"The Control Deck: {name}.")


def _place(hunt: Hunt, hand: Hand, crim: str) -> None:
    hand.say(f"Place {hunt.place(hunt.library.crim(int(crim))).name}.")


def _style(hunter: Hunter, bonus: int, hand: Hand) -> None:
    hunter.style.append(bonus)
    hand.say(f"{hunter.name} takes +{bonus} for style, for {hunter.points} in all.")


def _toggle_out(hunt: Hunt, hunter: Hunter, hand: Hand) -> None:
    hunter.is_out = not hunter.is_out
    for crim in hunt.crims:
        crim.engaged = [each for each in crim.engaged if each != hunter.id]
    hand.say(f"{hunter.name} is {'out of' if hunter.is_out else 'back in'} the hunt.")


def _break_tie(hunt: Hunt, hand: Hand, tied: list[str]) -> None:
    names = [hunter.name for hunter in hunt.hunting if str(hunter.id) in tied]
    if len(names) < 2:
        raise Refusal("Tick at least two hunters.", field="tied")
    hand.say(f"Of {', '.join(names)}, the nearest counts as {hand.chance.choice(names)}.")


def _open_turn(hunt: Hunt, hand: Hand) -> None:
    hunt.turn, hunt.stage, hunt.card, hunt.news = hunt.turn + 1, Stage.FLIP, None, []
    for crim in hunt.crims:
        crim.order = None
    hand.say(f"Turn {hunt.turn}: {hunt.hunters[hunt.first_player].name} is the First Player.")


def _why_it_ends(hunt: Hunt, book: Book) -> str:
    if not hunt.hunting:
        return "every hunter is out"
    return f"turn {hunt.turn} was the last" if hunt.turn >= book.numbers.turns else ""


def _end_turn(hunt: Hunt, book: Book, hand: Hand) -> None:
    if reason := _why_it_ends(hunt, book):
        _end(hunt, reason, hand)
        return
    seats = len(hunt.hunters)
    clockwise = ((hunt.first_player + n) % seats for n in range(1, seats + 1))
    hunt.first_player = next(n for n in clockwise if not hunt.hunters[n].is_out)
    _open_turn(hunt, hand)


def _end(hunt: Hunt, reason: str, hand: Hand) -> None:
    hunt.stage = Stage.OVER
    hand.say(f"The hunt is over: {reason}.")


def progress(hunt: Hunt, book: Book) -> str:
    names = {Stage.SET_UP: "Setting up", Stage.OVER: "Finished"}
    return names.get(hunt.stage, f"Turn {hunt.turn} of {book.numbers.turns}")


def _score(hunter: Hunter) -> Score:
    kills = Counter((kill.name, kill.points) for kill in hunter.kills)
    parts = [(f"{count} × {name}", count * points) for (name, points), count in kills.items()]
    parts += [("Style", sum(hunter.style))] if hunter.style else []
    name = f"{hunter.name} ({hunter.crew_name})" if hunter.crew else hunter.name
    return Score(Total(name, tuple(parts)), hunter.crew, report.sheet(hunter))


MANHUNT: Companion[Hunt, Book] = Companion(
    key="manhunt",
    name="Manhunt",
    text="Flips the Control Deck, gives every crim its order, and keeps the score. Plays solo.",
    state_type=Hunt,
    start=start,
    moves=moves,
    progress=progress,
    scores=lambda hunt, book: [*map(_score, hunt.hunters)] if hunt.stage is Stage.OVER else (),
    pieces=("crim_", "hunter_"),
    kit=editing.EDITOR,
)
