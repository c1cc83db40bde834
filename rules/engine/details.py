"""What a game declares about the `details` of its marks, fighters and items."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from pydantic import ValidationError

from rules.engine.crew import MERCENARY, Fighter, Item, Mark
from rules.engine.rulebook import Data


class MercenaryDetails(Data):
    fighter: str


@dataclass(frozen=True, kw_only=True)
class Details:
    """`marks` has every kind of mark, with `Data` for one that has no details.

    A mark in `named`, by kind and name, has that shape instead of its kind's.
    """

    marks: Mapping[str, type[Data]]
    named: Mapping[tuple[str, str], type[Data]] = field(default_factory=dict)
    fighter: type[Data] = Data
    item: type[Data] = Data

    def faults(self, thing: Fighter | Item | Mark) -> Iterator[str]:
        if isinstance(thing, Mark):
            marks: dict[str, type[Data]] = {MERCENARY: MercenaryDetails, **self.marks}
            shape = self.named.get((thing.kind, thing.name)) or marks.get(thing.kind)
        else:
            shape = self.fighter if isinstance(thing, Fighter) else self.item
        if shape is None:
            yield f"“{thing.name[:60]}” is a kind of mark that this game does not have"
            return
        try:
            shape.model_validate(thing.details, strict=True)
        except ValidationError as error:
            key = ".".join(map(str, error.errors()[0]["loc"]))[:60]
            yield f"the details of “{thing.name[:60]}” are not this game’s, at “{key}”"
