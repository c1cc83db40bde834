"""The moves that say who is playing, and what has become of them."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from rules.broken_contract.act import MOST_A_SIDE, SEALED, Act, Character, Health, Hold, Team
from rules.broken_contract.board import Kind
from rules.broken_contract.book import Book
from rules.engine.companion import Hand, Move
from rules.engine.fields import Check, Count, Input, Text
from rules.engine.refusal import Refusal

STATS = {"actions": "AP", "strength": "St", "intellect": "In", "perceive": "Pe"}
"""The stats that the Act's own rules read, with their keys in the rulebook."""


def about(character: Character) -> str:
    return f"character_{character.id}"


def enlist(
    act: Act, team: Team, name: str, stats: Mapping[str, int], member: str = ""
) -> Character:
    read = {field: stats[key] for field, key in STATS.items()}
    character = Character(id=act.next_id, name=name, team=team, member=member, **read)
    act.characters.append(character)
    act.next_id += 1
    return character


def usual_stats(book: Book) -> dict[str, int]:
    return {stat.key: stat.usual for stat in book.stats}


def cast_moves(act: Act, book: Book) -> Iterator[Move]:
    """A card can be corrected all game, but who plays is settled once it begins."""
    for who in act.characters:
        make, inputs = partial(_edit, act, who), _inputs(book, who)
        yield Move(f"edit_{who.id}", "Edit", make, about(who), inputs=inputs, edits=True)
    if act.turn:
        return
    for who in act.characters:
        barred = "Each side needs a character" if len(act.team(who.team)) == 1 else ""
        make = partial(_remove, act, who)
        yield Move(f"remove_{who.id}", "Sit this one out", make, about(who), barred=barred)
    for team in Team:
        is_full = len(act.team(team)) >= MOST_A_SIDE
        yield Move(
            f"add_{team.lower()}",
            "Add a character",
            partial(_add, act, book, team),
            team.lower(),
            inputs=_inputs(book),
            barred=f"A side has at most {MOST_A_SIDE} characters" if is_full else "",
            any_time=True,
        )


def status_moves(act: Act, who: Character) -> Iterator[Move]:
    if who.has_escaped:
        return
    move = partial(Move, about=about(who))
    for n in range(len(act.board.exits)) if who.team is Team.BREAKERS else ():
        make, barred = partial(_escape, who, n), _why_no_escape(act, who, n)
        yield move(f"escape_{who.id}_{n}", f"By exit {n + 1}", make, group="Escaped", barred=barred)
    for health in Health:
        make = partial(_set, who, "health", health, health.title())
        key, chosen = f"health_{who.id}_{health}", who.health is health
        yield move(key, health.title(), make, group="Health", chosen=chosen)
    for hold in Hold:
        make, label = partial(_set, who, "hold", hold, hold), hold[0].upper() + hold[1:]
        key = f"hold_{who.id}_{hold.name.lower()}"
        yield move(key, label, make, group="Restraint", chosen=who.hold is hold)
    for prone, word in ((False, "standing"), (True, "prone")):
        make = partial(_set, who, "prone", prone, word)
        yield move(
            f"{word}_{who.id}", word.title(), make, group="Stance", chosen=who.prone == prone
        )


def _inputs(book: Book, who: Character | None = None) -> tuple[Input, ...]:
    stats = {stat.key: stat for stat in book.stats}
    return (
        Text("name", "Name", longest=30, default=who.name if who else ""),
        *(
            Count(
                field,
                stats[key].name,
                low=stats[key].limits[0],
                high=stats[key].limits[1],
                default=getattr(who, field) if who else stats[key].usual,
            )
            for field, key in STATS.items()
        ),
        Check("key_card", "Has a Key Card", default=bool(who and who.key_card)),
    )


def _add(act: Act, book: Book, team: Team, hand: Hand, **values: Any) -> None:
    who = enlist(act, team, "", usual_stats(book))
    _write(act, who, values)
    hand.say(f"{who.name} joins the {team} side.")


def _edit(act: Act, who: Character, hand: Hand, **values: Any) -> None:
    was = who.name
    _write(act, who, values)
    stats = ", ".join(f"{field.title()} {values[field]}" for field in STATS)
    renamed = f" is now {who.name}" if was != who.name else ""
    hand.say(f"{was}{renamed}: {stats}{', with a Key Card' if who.key_card else ''}.")


def _write(act: Act, who: Character, values: Mapping[str, Any]) -> None:
    others = (other.name.casefold() for other in act.team(who.team) if other is not who)
    if values["name"].casefold() in others:
        raise Refusal(f"This side already has a {values['name']}.", field="name")
    for field, value in values.items():
        setattr(who, field, value)
    who.ap = min(who.ap, who.actions)


def _remove(act: Act, who: Character, hand: Hand) -> None:
    act.characters.remove(who)
    hand.say(f"{who.name} sits this one out.")


def _set(who: Character, field: str, value: object, word: str, hand: Hand) -> None:
    setattr(who, field, value)
    hand.say(f"{who.name} is {word}.")


def _why_no_escape(act: Act, who: Character, n: int) -> str:
    if who.out_of_action:
        return f"{who.name} is {who.out_of_action}"
    if who.inside is not None:
        return f"{who.name} is inside {act.containers[who.inside].name}"
    way = act.board.exits[n]
    for door, placed in zip(act.doors, act.board.of_kind(Kind.DOOR), strict=True):
        if door.gap == SEALED and (placed.tile, placed.side) == (way.tile, way.side):
            return f"{door.name} seals exit {n + 1}"
    return ""


def _escape(who: Character, n: int, hand: Hand) -> None:
    who.exit = n
    hand.say(f"{who.name} escapes by exit {n + 1}.")
