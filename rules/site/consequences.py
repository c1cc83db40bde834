"""What a correction does to later play, and the arbitrator's choice about each part of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from rules.engine.refusal import Refusal


class Way(StrEnum):
    KEEP = "keep"
    UNDO = "undo"
    DEBT = "debt"


@dataclass(frozen=True)
class Consequence:
    """Something later that rests on what is corrected. `crew` names whose it is."""

    key: str
    crew: str
    text: str
    ways: dict[Way, str]
    way: Way


class Consequences:
    """Lists each consequence as it is met, and answers with what was chosen for it."""

    def __init__(self, chosen: Mapping[str, str], usual: Way) -> None:
        self.usual = usual
        self._chosen = chosen
        self._met: dict[str, Consequence] = {}

    def __iter__(self) -> Iterator[Consequence]:
        return iter(self._met.values())

    def ask(
        self, key: str, crew: str, text: str, ways: dict[Way, str], *, held: bool = False
    ) -> Way:
        """Unless chosen, it goes the usual way. One that is `held`, or cannot, goes its first."""
        follows = self.usual is Way.UNDO and Way.UNDO in ways and not held
        way = self._chosen.get(key, Way.UNDO if follows else next(iter(ways)))
        if way not in ways:
            raise Refusal(f"“{text}” can be settled by: {', '.join(ways)}.", field=f"choices.{key}")
        self._met[key] = Consequence(key, crew, text, ways, Way(way))
        return Way(way)
