"""Changes that belong together, and so are undone together: a purchase, a death, an income."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from rules.engine.changes import Adjust, Change, DropMark
from rules.engine.difference import topic

INCIDENTAL = re.compile(r"^Undone:? ?|\d")


@dataclass(frozen=True)
class Grouping:
    """Which of a list of changes make one deed, by their places in it.

    One that `is_aside` is something that a correction settled besides, such as a debt.
    """

    label: str
    places: tuple[int, ...]
    is_aside: bool = False


GROUPINGS = TypeAdapter(list[Grouping])


@dataclass(frozen=True)
class Deed:
    """Something that a crew did, and that still stands."""

    key: str
    label: str
    changes: tuple[Change, ...]


def sign(change: Change) -> tuple[str, ...]:
    """What a change is known by, though a replay may give it another amount."""
    may_recur = isinstance(change, Adjust | DropMark)
    return change.op, *topic(change), INCIDENTAL.sub("", change.reason) if may_recur else ""


class Struck:
    """The changes of deeds that have been undone. Each is recognised once."""

    def __init__(self, changes: Iterable[Change]) -> None:
        self._left = Counter(map(sign, changes))

    def takes(self, deed: Sequence[Change]) -> bool:
        """A deed is known by the thing that it made or changed, rather than by its price."""
        if not (self._left and deed):
            return False
        telling = next((change for change in deed if not isinstance(change, Adjust)), deed[0])
        if not self._left[sign(telling)]:
            return False
        self._left -= Counter(map(sign, deed))
        return True


def without(changes: Iterable[Change], struck: Iterable[Change]) -> list[Change]:
    undone = Struck(struck)
    return [change for change in changes if not undone.takes([change])]
