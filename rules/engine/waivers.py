"""Rules that an arbitrator may waive for one sequence. Each is stored by its code."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from rules.engine.crew import Crew, Fighter
from rules.engine.refusal import Waivable


@dataclass(frozen=True)
class Rule:
    """One that is `per_fighter` is waived for one fighter at a time. Never change a `code`."""

    code: str
    title: str
    per_fighter: bool = False

    def about(self, fighter: Fighter | None = None) -> Waivable:
        if fighter is None:
            return Waivable(self.code, self.title)
        return Waivable(f"{self.code}:{fighter.id}", f"{fighter.name}: {self.title}")


class Barred(str):
    """The reason that an option is closed, with the `rule` behind it."""

    __slots__ = ("rule",)
    rule: Waivable

    @classmethod
    def by(cls, rule: Waivable, reason: str) -> Self:
        barred = cls(reason)
        barred.rule = rule
        return barred


IMPORT = Rule("import", "An import that a new crew could not have")


def all_for(crew: Crew, rules: Iterable[Rule]) -> Iterator[Waivable]:
    for rule in rules:
        yield from map(rule.about, crew.everyone) if rule.per_fighter else [rule.about()]
