"""Carrying a campaign's house rules over to another version of the rulebook."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rules.engine.game import AnyGame
from rules.engine.refusal import Refusal, refused_at
from rules.engine.rulebook import Rulebook
from rules.site.editing import Editor, added_to
from rules.site.rule_differences import RuleDifference, by_topic, on_or_off

Lines = Iterator[tuple[str, str]]


@dataclass(frozen=True)
class Carried:
    """`notes` are about each house rule that goes, or that hides a change in the book."""

    overlay: dict[str, Any]
    book: Rulebook
    notes: list[RuleDifference]


def carried(overlay: Mapping[str, Any], old: AnyGame, new: AnyGame) -> Carried:
    """Refuses, naming it, a house rule that the new version cannot take."""
    ours, editor = old.rulebook(overlay), Editor(new, overlay)
    was: Rulebook = old.rulebook()
    lines = [
        *_numbers(was, ours, editor),
        *_entries(old, ours, editor),
        *_prices(was, ours, editor),
        *_tables(was, ours, editor),
    ]
    with refused_at("Change or remove this house rule first"):
        return Carried(editor.overlay, editor.book(), by_topic(lines))


def _numbers(was: Rulebook, ours: Rulebook, editor: Editor) -> Lines:
    for key, value in dict(editor.overlay.get("numbers", {})).items():
        editor.set_numbers({key: getattr(ours.numbers, key)})
        before, now = getattr(was.numbers, key), getattr(editor.standard.numbers, key)
        if before != now:
            note = editor.standard.notes[key]
            yield note.group, f"{note.label}: {_hidden(value, before, now)}"


def _prices(was: Rulebook, ours: Rulebook, editor: Editor) -> Lines:
    before, now = ({p.path: p.cost for p in book.prices()} for book in (was, editor.standard))
    for price in ours.prices():
        if price.path not in before:
            continue
        is_ours = price.cost != before[price.path]
        if price.path not in now:
            editor.put(price.path, None)
            if is_ours:
                yield price.group, f"{price.name} has left the book, so your {price.cost} goes too"
        elif is_ours and now[price.path] != before[price.path]:
            editor.put(price.path, None if price.cost == now[price.path] else price.cost)
            told = _hidden(price.cost, before[price.path], now[price.path])
            yield price.group, f"{price.name}: {told}"


def _entries(old: AnyGame, ours: Rulebook, editor: Editor) -> Lines:
    """Where the book now has something that the group added, the book's takes its place."""
    shelves = {shelf.path: shelf for shelf in editor.standard.shelves()}
    usual = {price.path: price.cost for price in editor.standard.prices()}
    for shelf in old.rulebook().shelves():
        added = {} if shelf.is_correctable else added_to(shelf, old, ours)
        if added and shelf.path not in shelves:
            raise Refusal(f"It has no {shelf.title}. Remove what you added there first.")
        listed = {name.casefold(): name for name in shelf.entries(editor.standard)} if added else {}
        for name in (name for name in added if name.casefold() in listed):
            own, theirs = (*shelf.path, name), (*shelf.path, listed[name.casefold()])
            editor.put(own, None)
            told = f"The book now has {theirs[-1]}, which takes the place of yours"
            for price in (each for each in ours.prices() if each.path[: len(own)] == own):
                path = (*theirs, *price.path[len(own) :])
                if usual.get(path, price.cost) != price.cost:
                    editor.put(path, price.cost)
                    told += f", at your price of {price.cost} and not its {usual[path]}"
            yield shelf.title, f"{told}. To keep both, rename yours first"


def _tables(was: Rulebook, ours: Rulebook, editor: Editor) -> Lines:
    for key, table in editor.standard.tables().items():
        before = was.tables().get(key)
        if before and before != table and ours.tables()[key] != before:
            yield table.name, "Your own version stays, so the book's changes to it do not apply"


def _hidden(ours: object, before: object, now: object) -> str:
    if ours == now:
        return f"the book now says {on_or_off(now)}, as you do, so it is no longer a house rule"
    book = f"{on_or_off(now)}, in place of {on_or_off(before)}"
    return f"your {on_or_off(ours)} stays. The book now says {book}"
