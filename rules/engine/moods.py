"""How a game's map and gazette look and sound. None of it is a rule."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, product
from random import Random
from typing import Literal, get_args
from zlib import crc32

Texture = Literal["blocks", "towers", "tanks", "pipes", "rubble", "stalls", "graves", "pits"]
TEXTURES: tuple[Texture, ...] = get_args(Texture)


@dataclass(frozen=True, kw_only=True)
class Mood:
    """A place is named with one of the `firsts` and one of the `lasts`.

    `textures` go by the name of a holding or a region. `paper` is the gazette's name, and
    `causes` put the ledger's reasons for a death into a reader's words.
    """

    paper: str = "The Gazette"
    firsts: tuple[str, ...] = ("Ash", "Black", "Crow", "Elder", "Far", "Grey", "High", "Old")
    lasts: tuple[str, ...] = ("Bank", "Cross", "End", "Field", "Gate", "Hill", "Market", "Reach")
    textures: Mapping[str, Texture] = field(default_factory=dict)
    causes: Mapping[str, str] = field(default_factory=dict)
    water: Literal["river", "sludge"] = "river"

    def texture_of(self, name: str) -> Texture:
        return self.textures.get(name, TEXTURES[crc32(name.encode()) % len(TEXTURES)])

    def place_names(self, seed: str, taken: Collection[str]) -> Iterator[str]:
        """Without end. No first word comes again until each has come once."""
        chance, used = Random(seed), {name.casefold() for name in taken}
        firsts, lasts = (chance.sample(words, len(words)) for words in (self.firsts, self.lasts))
        for lap in count(1):
            for shift, (n, first) in product(range(len(lasts)), enumerate(firsts)):
                name = f"{first} {lasts[(n + shift) % len(lasts)]}" + f" {lap}" * (lap > 1)
                if name.casefold() not in used:
                    yield name


PLAIN = Mood()
