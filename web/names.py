"""Comparing and ordering names. Left to themselves, SQLite and PostgreSQL disagree about both."""

from collections.abc import Iterable
from itertools import chain
from typing import Any
from unicodedata import combining, normalize

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models import Func, TextField
from django.dispatch import receiver


def folded(name: str) -> str:
    """Two names are the same if this is. Case does not count, and accents do."""
    return normalize("NFKC", name).casefold()


def is_among(name: str, names: Iterable[str]) -> bool:
    return folded(name) in map(folded, names)


def in_a_list(things: Iterable[object]) -> str:
    """As in "Vipers, Rats and Harpies"."""
    names = [str(each) for each in things]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _plain_letters() -> dict[int, str]:
    """Each Latin, Greek and Cyrillic letter as a small one with no accent."""
    unmarked = dict(zip("æðđħıłøœþ", "addhiloot", strict=True))
    letters = {}
    for code in chain(range(0x41, 0x530), range(0x1E00, 0x1F00)):
        plain = normalize("NFD", chr(code).casefold())[0]
        if (plain := unmarked.get(plain, plain)) != chr(code) and not combining(plain):
            letters[code] = plain
    return letters


PLAIN_LETTERS = _plain_letters()


def alphabetical(name: str) -> str:
    """A key to sort by. Names that it would leave level go by their exact spelling."""
    return f"{name.translate(PLAIN_LETTERS)}\x01{name}"


class Alphabetical(Func):
    """`alphabetical`, for `order_by`."""

    function, arity, output_field = "alphabetical", 1, TextField()

    def as_postgresql(self, compiler: Any, connection: BaseDatabaseWrapper) -> tuple[str, Any]:
        name, params = compiler.compile(self.source_expressions[0])
        letters = "".join(map(chr, PLAIN_LETTERS)), "".join(PLAIN_LETTERS.values())
        sql = f'(translate({name}, %s, %s) || chr(1) || {name}) COLLATE "C"'
        return sql, (*params, *letters, *params)


@receiver(connection_created)
def teach_sqlite(connection: BaseDatabaseWrapper, **signal: object) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_function(
            "alphabetical", 1, lambda name: name and alphabetical(name), deterministic=True
        )
