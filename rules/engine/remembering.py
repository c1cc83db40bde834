"""Working something out once for a crew, which a shop would ask again for each of its rows."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from rules.engine.crew import Crew

BookT = TypeVar("BookT")
AnswerT = TypeVar("AnswerT")
More = TypeVarTuple("More")


def per_crew(
    work: Callable[[Crew, BookT, *More], AnswerT],
) -> Callable[[Crew, BookT, *More], AnswerT]:
    """A crew never changes, so the answer lives as long as it does. Nothing may alter it."""

    @wraps(work)
    def once(crew: Crew, book: BookT, *more: *More) -> AnswerT:
        known: dict[object, tuple[BookT, AnswerT]] = vars(crew).setdefault("_worked_out", {})
        if (key := (work, id(book), *more)) not in known:
            known[key] = book, work(crew, book, *more)
        return known[key][1]

    return once
