"""A rulebook's lists, weapons, reminders and tables, to browse or to search."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules.engine.armoury import Reminder, Weapon
from rules.engine.cards import Catalogue
from rules.engine.game import AnyGame
from rules.engine.loose_text import folded
from rules.engine.rulebook import Row, Rulebook, Table

WEAPONS, TABLES = "Weapons", "Tables"


@dataclass(frozen=True)
class Found:
    catalogues: Sequence[Catalogue] = ()
    weapons: Sequence[Weapon] = ()
    reminders: Sequence[Reminder] = ()
    tables: dict[str, Table[Row]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return any(vars(self).values())


def parts_of(book: Rulebook) -> list[str]:
    """Beside the lists."""
    return [*[WEAPONS] * bool(book.weapons), *book.reminders, *[TABLES] * bool(book.tables())]


def reminders_in(book: Rulebook) -> list[Reminder]:
    kinds = book.reminders.items()
    return [Reminder(kind, *each) for kind, texts in kinds for each in sorted(texts.items())]


def weapons_called(book: Rulebook, name: str) -> list[Weapon]:
    """The one of just that name, or else all that have it in theirs."""
    alike = [each for each in book.armoury.weapons() if folded(name) in folded(each.name)]
    return [each for each in alike if folded(each.name) == folded(name)] or alike


def part(game: AnyGame, book: Rulebook, name: str) -> Found:
    if name == WEAPONS:
        return Found(weapons=book.armoury.weapons())
    if name == TABLES:
        return Found(tables=book.tables())
    if name in book.reminders:
        return Found(reminders=[each for each in reminders_in(book) if each.kind == name])
    return Found([each for each in game.catalogues(book) if each.name == name])


def search(game: AnyGame, book: Rulebook, text: str) -> Found:
    words = folded(text).split()

    def has(*texts: str) -> bool:
        said = folded(" ".join(texts))
        return all(f" {word}" in f" {said}" for word in words)

    def narrowed(catalogue: Catalogue) -> Catalogue:
        cards = [card for card in catalogue.cards if has(catalogue.name, card.name)]
        entries = ((p, tuple(e for e in p.entries if has(e[0]))) for p in catalogue.panels)
        return Catalogue(catalogue.name, cards, [replace(p, entries=e) for p, e in entries if e])

    return Found(
        [each for each in map(narrowed, game.catalogues(book)) if each.cards or each.panels],
        [
            weapon
            for weapon in book.armoury.weapons()
            if has(weapon.name, *(t for line in weapon.profiles for t in (line.name, *line.terms)))
        ],
        [each for each in reminders_in(book) if has(each.name)],
        {k: t for k, t in book.tables().items() if any(has(t.name, row.name) for row in t.rows)},
    )
