"""A game's tables and numbers, each with its provenance, and house rules laid over them."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from rules.engine.armoury import Armoury, WeaponLine
from rules.engine.crew import Crew, Item
from rules.engine.dice import dice
from rules.engine.refusal import Refusal

Amount = Annotated[int, Field(ge=0, le=100_000)]
DiceName = Annotated[str, AfterValidator(lambda name: dice(name).name)]
Remark = Annotated[str, Field(title="Note", description="For players to read.", max_length=300)]

Choices = Mapping[str, Mapping[str, str]]
"""By field of a model, the values that it may take and their labels. One with none is unused."""

SINGLE_DICE = ("D3", "D4", "D6", "D8", "D10", "D12", "D20")
SUMMED_DICE = (*SINGLE_DICE, "2D3", "2D6", "2D10", "3D6")
EVEN_DICE = (*SINGLE_DICE, "D66")
TABLE_DICE = (*SUMMED_DICE, "D66")
NO_FACE = (0, 0)
OWN = "own-"


def named(names: Iterable[str]) -> dict[str, str]:
    """Choices that are their own labels."""
    return {name: name for name in names}


class Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Source(StrEnum):
    PRINTED = "printed"
    TRANSCRIBED = "transcribed"
    BORROWED = "borrowed"
    OURS = "ours"
    HOUSE = "house"

    @property
    def label(self) -> str:
        return {
            Source.PRINTED: "Printed rule",
            Source.TRANSCRIBED: "Fan transcription",
            Source.BORROWED: "Borrowed from another edition",
            Source.OURS: "Our ruling",
            Source.HOUSE: "House rule",
        }[self]


class Row(Data):
    rolls: tuple[int, int]
    name: str
    text: Remark = ""

    @property
    def span(self) -> str:
        if self.rolls == NO_FACE:
            return "–"
        low, high = self.rolls
        return str(low) if low == high else f"{low}–{high}"

    def covers(self, score: int) -> bool:
        return self.rolls[0] <= score <= self.rolls[1]


RowT_co = TypeVar("RowT_co", bound=Row, covariant=True)


class Table(Data, Generic[RowT_co]):
    """Where a table names a `spare`, rows on no die face may be added to it as one of those."""

    spare: ClassVar[str] = ""

    name: str
    dice: DiceName
    source: Source
    rows: tuple[RowT_co, ...]

    @field_validator("rows")
    @classmethod
    def _in_order(cls, rows: tuple[RowT_co, ...]) -> tuple[RowT_co, ...]:
        return tuple(sorted(rows, key=lambda row: (row.rolls == NO_FACE, row.rolls)))

    @model_validator(mode="after")
    def _covers_every_score_once(self) -> Self:
        scores = sorted(self.ways())
        for row in self.rows:
            low, high = row.rolls
            if row.rolls == NO_FACE and self.spare:
                continue
            if impossible := [score for score in row.rolls if score not in scores]:
                raise ValueError(f"{row.name}: a {self.dice} cannot give {impossible[0]}.")
            if low > high:
                raise ValueError(f"{row.name} runs backwards, from {low} to {high}.")
        rows = Counter(score for score in scores for row in self.rows if row.covers(score))
        faults = []
        if missing := [str(score) for score in scores if not rows[score]]:
            faults.append(f"no result for {', '.join(missing)}")
        if doubled := [str(score) for score in scores if rows[score] > 1]:
            faults.append(f"more than one result for {', '.join(doubled)}")
        if faults:
            raise ValueError(f"{self.name} has {', and '.join(faults)}.")
        return self

    def check_names_differ(self, *taken: str) -> None:
        """For a table whose results the rules tell apart by name."""
        seen = {name.casefold() for name in taken}
        for row in self.rows:
            if row.name.casefold() in seen:
                raise Refusal(f"{self.name}: {row.name} is there already. Each needs its own name.")
            seen.add(row.name.casefold())

    @property
    def rolled(self) -> list[RowT_co]:
        return [row for row in self.rows if row.rolls != NO_FACE]

    def ways(self) -> Counter[int]:
        """For each possible score, how many throws give it."""
        return dice(self.dice).ways()

    def at(self, score: int) -> RowT_co:
        return next(row for row in self.rows if row.covers(score))

    def chance(self, row: Row) -> float:
        ways = self.ways()
        return sum(n for score, n in ways.items() if row.covers(score)) / ways.total()


class Prize(Row):
    """A row of one of the group's own tables."""

    counter: str = Field("", title="Gives")
    amount: int = Field(0, ge=-9999, le=9999, title="How many", description="Negative to lose.")
    xp: int = Field(0, ge=0, le=100, title="XP to one model", description="The player picks.")
    item: str = Field("", title="Item for the stash")
    item_value: int = Field(0, ge=0, le=9999, title="The item's value")


class Extra(Table[Prize]):
    """A table of the group's own, rolled once as the first or last step of a sequence."""

    source: Source = Source.HOUSE
    sequence: str
    when: Literal["last", "first"] = "last"
    who: Literal["everyone", "winners", "losers"] = "everyone"


@dataclass(frozen=True)
class Prizes:
    """What a game lets such a table give: crew `counters`, a fighter's `xp` counter, and items."""

    counters: Mapping[str, str] = field(default_factory=dict)
    xp: str = ""
    items: bool = False
    item_values: bool = False

    def choices(self) -> Choices:
        used = {"xp": self.xp, "item": self.items, "item_value": self.item_values}
        return {"counter": self.counters, **{key: {} for key in used if not used[key]}}

    def worth(self, prize: Prize) -> str:
        parts = [
            f"{prize.amount:+} {self.counters[prize.counter]}" if prize.counter else "",
            f"+{prize.xp} XP for one model" if prize.xp else "",
            f"{prize.item} (worth {prize.item_value})" if prize.item_value else prize.item,
        ]
        return ", ".join(filter(None, parts))


UNKNOWN = -99  # The value of a stat that a profile lacks, or that its catalogue did not give.


class Stat(Data):
    """A characteristic. Its modifiers count steps toward `best`, whichever way that lies."""

    key: str
    name: str
    best: int
    worst: int
    suffix: str = ""

    @property
    def limits(self) -> tuple[int, int]:
        return min(self.best, self.worst), max(self.best, self.worst)

    def improved(self, base: int, steps: int) -> int:
        """An unknown stat stays so, until it is set by hand."""
        low, high = self.limits
        moved = base + steps * self.direction
        return UNKNOWN if base == UNKNOWN and moved < UNKNOWN / 2 else max(low, min(high, moved))

    @property
    def direction(self) -> int:
        return 1 if self.best > self.worst else -1

    def shown(self, value: int) -> str:
        return "–" if value == UNKNOWN else f"{value}{self.suffix}"

    def change(self, base: int, steps: int) -> str:
        """Whether some steps leave it "better" or "worse"."""
        if base in (UNKNOWN, self.improved(base, steps)):
            return ""
        return "better" if steps > 0 else "worse"


class Note(Data):
    """What a number or switch is, and where it comes from. A companion reads those `at_table`."""

    label: str
    source: Source
    group: str
    at_table: bool = False


class Price(Data):
    """A figure in the catalogue that a campaign may change. `path` leads to it in the rulebook."""

    path: tuple[str, ...]
    group: str
    name: str
    cost: int
    source: Source = Source.TRANSCRIBED


@dataclass(frozen=True)
class Shelf:
    """Things of one `kind` that a campaign may add to. `path` leads to them, each under its name.

    With `bare`, the rulebook holds only that field of each, rather than a whole `model`. The
    `choices` of a field that is `open` are only suggestions. On a list of profiles, `leader` and
    `follower` are the values that make an entry one or the other. On one that `is_correctable`,
    the book's own entries can be rewritten too.
    """

    path: tuple[str, ...]
    kind: str
    title: str
    model: type[BaseModel]
    choices: Choices = field(default_factory=dict)
    bare: str = ""
    hint: str = ""
    open: str = ""
    leader: Mapping[str, Any] = field(default_factory=dict)
    follower: Mapping[str, Any] = field(default_factory=dict)
    is_correctable: bool = False

    @property
    def key(self) -> str:
        return "-".join(re.findall("[a-z0-9]+", self.title.lower()))

    def entries(self, book: "Rulebook") -> Mapping[str, BaseModel]:
        found: Any = book
        for step in self.path:
            found = found.get(step, {}) if isinstance(found, dict) else getattr(found, step)
        return {n: self.model(**{self.bare: v}) if self.bare else v for n, v in found.items()}


class OwnScenario(Data):
    text: Remark = ""


class ReminderText(Data):
    text: str = Field(title="Reminder", description="In your own few words.", max_length=300)


class Rulebook(Data):
    """What every game's rulebook has. A game narrows `numbers` and adds its tables.

    Its validators refuse any house rule that the game's scripts could not play.
    """

    prizes: ClassVar[Prizes] = Prizes()

    numbers: Data
    notes: dict[str, Note]
    stats: tuple[Stat, ...]
    extras: tuple[Extra, ...] = ()
    own_scenarios: dict[str, OwnScenario] = {}
    weapons: Mapping[str, WeaponLine] = {}
    bundles: dict[str, tuple[str, ...]] = {}
    reminders: dict[str, dict[str, str]] = {}

    @model_validator(mode="after")
    def _rows_keep_to_their_choices(self) -> Self:
        for key, table in self.tables().items():
            if table.dice not in self.dice_for(key):
                raise Refusal(f"{table.name} cannot be rolled on a {table.dice}.", field="dice")
            for name, allowed in self.choices(key).items():
                for row in table.rows:
                    value = getattr(row, name)
                    values = value if isinstance(value, tuple | dict) else [value]
                    if strays := [each for each in values if each and each not in allowed]:
                        raise Refusal(f"{table.name}: {row.name} cannot use {strays[0]}.")
        return self

    @model_validator(mode="after")
    def _prizes_are_whole(self) -> Self:
        for extra in self.extras:
            for row in extra.rows:
                if bool(row.counter) != bool(row.amount):
                    raise Refusal(f"{row.name}: say both what it gives and how many, or neither.")
                if row.item_value and not row.item:
                    raise Refusal(f"{row.name} has a value for an item, but names no item.")
        return self

    def tables(self) -> dict[str, Table[Row]]:
        listed = {key.replace("_", "-"): value for key, value in self if isinstance(value, Table)}
        return listed | {f"{OWN}{n}": extra for n, extra in enumerate(self.extras, start=1)}

    def choices(self, table: str) -> Choices:
        """What the game's scripts can make of the rows of one table."""
        return self.prizes.choices() if table.startswith(OWN) else {}

    def dice_for(self, table: str) -> tuple[str, ...]:
        return TABLE_DICE

    def worth(self, row: Row) -> str:
        """What a row gives, in words, where its own text may not say."""
        return self.prizes.worth(row) if isinstance(row, Prize) else ""

    def prices(self) -> list[Price]:
        return []

    def shelves(self) -> list[Shelf]:
        hint = "It can then be named in a report."
        return [
            *self._card_shelves(),
            Shelf(("own_scenarios",), "Scenarios", "Scenarios", OwnScenario, hint=hint),
        ]

    def _card_shelves(self) -> Iterator[Shelf]:
        shelf = partial(Shelf, kind="Weapon profiles and reminders", is_correctable=True)
        if line := next(iter(self.weapons.values()), None):
            hint = "Name it as the gear is named. For several lines, add a colon: “Zapper: low”."
            yield shelf(("weapons",), title="Weapon profiles", model=type(line), hint=hint)
        for kind in self.reminders:
            title = f"Reminders: {kind}"
            yield shelf(("reminders", kind), title=title, model=ReminderText, bare="text")

    @cached_property
    def armoury(self) -> Armoury:
        sold = {price.name for price in self.prices()}
        return Armoury(self.weapons, self.reminders, self.bundles, sold)

    def listed_scenarios(self) -> list[str]:
        return []

    def scenario_names(self) -> list[str]:
        """The game's listed scenarios, then the group's own."""
        return list(dict.fromkeys([*self.listed_scenarios(), *self.own_scenarios]))

    def stashed(self, item: Item, crew: Crew) -> Item | None:
        """An item from one of the group's own tables as the game keeps it, if there is room."""
        return item

    def stat_names(self) -> dict[str, str]:
        return {stat.key: stat.name for stat in self.stats}


def read_folder(folder: Path) -> dict[str, Any]:
    """Merge a game's TOML files. Each number is written with its note; here the two part."""
    data: dict[str, Any] = {}
    for path in sorted(folder.glob("*.toml")):
        data |= tomllib.loads(path.read_text(encoding="utf-8"))
    numbers, notes = {}, {}
    for group, entries in data["numbers"].items():
        for key, entry in entries.items():
            numbers[key] = entry.pop("value")
            notes[key] = entry | {"group": group}
    return data | {"numbers": numbers, "notes": notes}


def overlaid(data: Mapping[str, Any], overlay: Mapping[str, Any]) -> dict[str, Any]:
    """Lay house rules over a rulebook: mappings merge, anything else is replaced."""
    merged = dict(data)
    for key, value in overlay.items():
        both_mappings = isinstance(value, Mapping) and isinstance(data.get(key), Mapping)
        merged[key] = overlaid(data[key], value) if both_mappings else value
    return merged
