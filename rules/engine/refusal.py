"""The one way to say no."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True)
class Waivable:
    code: str
    text: str


class Refusal(Exception):
    """Something that cannot be done, in words a player can act on.

    `field` names the input at fault, so that the message can sit beside it. `rule` is set where an
    arbitrator could allow what was refused: it comes with the reason given as `because`.
    """

    def __init__(self, message: str, *, field: str = "", because: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.rule: Waivable | None = getattr(because, "rule", None)


class Conflict(Refusal):
    """A request that made sense once, but things have moved on since."""

    def __init__(self, message: str, conflicts: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.conflicts = tuple(conflicts)


@contextmanager
def refused_at(place: str, field: str = "") -> Iterator[None]:
    """Say where in a file a refusal is about, or which `field` held that file."""
    try:
        yield
    except Refusal as refusal:
        if not (place or field):
            raise
        message = f"{place}: {refusal.message}" if place else refusal.message
        raise Refusal(message, field=field) from None
