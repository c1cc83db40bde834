"""What the parts of the campaign file are made of."""

from typing import Annotated, Any, TypeVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, Discriminator, Field, Tag

from rules.engine.ids import ID
from rules.site.phases import EARLIEST, LATEST
from rules.site.validating import StopsEarly

MOST_DICE, MOST_FACES = 100, 100
# One spelling only: any other would escape the shift, and could name another campaign's row.
Id = Annotated[str, Field(pattern=f"^{ID.pattern}$")]
Count = Annotated[int, Field(ge=0)]
Number = Annotated[int, Field(ge=1)]
Name = Annotated[str, Field(pattern=r"\S")]
Time = Annotated[AwareDatetime, Field(ge=EARLIEST, lt=LATEST)]
Figures = dict[str, int]
Json = dict[str, Any]
Packed = Annotated[str, Field(description="A line of JSON for each row, gzipped, in base 64.")]
RowT = TypeVar("RowT")
Packable = Annotated[
    Annotated[list[RowT], Tag("rows")] | Annotated[Packed, Tag("packed")],
    Discriminator(lambda part: "packed" if isinstance(part, str) else "rows"),
]


class Shape(StopsEarly, BaseModel):
    model_config = ConfigDict(extra="forbid")
