"""Dice as rulebooks write them: D6, 2D3, D66."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random

from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class Dice:
    name: str
    count: int
    sides: int

    @property
    def reads_as_digits(self) -> bool:
        return self.name == "D66"

    @property
    def rows_of_faces(self) -> list[range]:
        return [range(1, self.sides + 1)] * self.count

    def score(self, faces: Sequence[int]) -> int:
        return faces[0] * 10 + faces[1] if self.reads_as_digits else sum(faces)

    def ways(self) -> Counter[int]:
        """For each possible score, how many throws give it."""
        return Counter(map(self.score, product(range(1, self.sides + 1), repeat=self.count)))

    def throw(self, chance: Random) -> list[int]:
        return [chance.randint(1, self.sides) for _ in range(self.count)]

    def clean(self, faces: object) -> list[int]:
        if not isinstance(faces, list) or len(faces) != self.count:
            wanted = "one die" if self.count == 1 else f"{self.count} dice"
            raise Refusal(f"A {self.name} roll needs the face of {wanted}.")
        for face in faces:
            if type(face) is not int or not 1 <= face <= self.sides:
                raise Refusal(f"A D{self.sides} shows 1 to {self.sides}, not {face!r}.")
        return faces


@cache
def dice(name: str) -> Dice:
    if name == "D66":
        return Dice(name, count=2, sides=6)
    match = re.fullmatch(r"([1-9]\d?)?D(3|4|6|8|10|12|20)", name)
    if not match:
        raise ValueError(f"{name!r} is not a roll such as D6, 2D3 or D66.")
    return Dice(name, count=int(match[1] or 1), sides=int(match[2]))
