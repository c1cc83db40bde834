"""The shapes of the rows of Necromunda's tables, and the effects that they may have."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.rulebook import (
    Amount,
    Data,
    DiceName,
    Row,
    Table,
)

Few = Annotated[int, Field(ge=0, le=10)]


class Effect(StrEnum):
    NONE = "none"
    LASTS = "lasts"
    LESSON = "lesson"
    HATES_FACTION = "hates_faction"
    HATES_GANG = "hates_gang"
    HATES_MODEL = "hates_model"
    REPAIR = "repair"
    CAPTURED = "captured"
    RANSOMED = "ransomed"
    CRITICAL = "critical"
    STABILISED = "stabilised"
    MULTIPLE = "multiple"
    DEAD = "dead"


HARMLESS, DEATH = {Effect.NONE: "Nothing more"}, {Effect.DEAD: "Dies"}
LASTING_EFFECTS = {
    **HARMLESS,
    Effect.LASTS: "Stays on the card",
    Effect.LESSON: "Gains D3 XP",
    Effect.HATES_FACTION: "Hates the attacker's kind of gang",
    Effect.HATES_GANG: "Hates the attacker's gang",
    Effect.HATES_MODEL: "Hates the attacker",
    Effect.REPAIR: "May shed an earlier result",
    Effect.CAPTURED: "Rolls on the Escape table",
    Effect.CRITICAL: "Critical: needs the Doc or the Chop Shop",
    **DEATH,
}
GLITCH_EFFECTS = {
    **{k: v for k, v in LASTING_EFFECTS.items() if k not in (Effect.CAPTURED, Effect.REPAIR)},
    Effect.MULTIPLE: "Rolls D3 more times",
}
ESCAPE_EFFECTS = {**HARMLESS, Effect.RANSOMED: "Held for ransom", **DEATH}
ESCORT_EFFECTS = {**HARMLESS, Effect.STABILISED: "Takes a Lasting Injury from 51 to 56", **DEATH}
WRITTEN_DOWN = (Effect.LASTS, Effect.HATES_FACTION, Effect.HATES_GANG, Effect.HATES_MODEL)


class Fate(Row):
    """A row of any table that decides what becomes of a casualty."""

    effect: Effect = Effect.NONE
    steps: dict[str, Annotated[int, Field(ge=-9, le=9)]] = Field(
        {}, title="Characteristics", description="Such as BS -1, Ld +1. A plus is a step better."
    )
    recovery: bool = Field(False, title="Goes into Recovery")


class SkillGain(StrEnum):
    RANDOM_PRIMARY = "random_primary"
    CHOSEN_PRIMARY = "chosen_primary"
    RANDOM_SECONDARY = "random_secondary"
    CHOSEN_SECONDARY = "chosen_secondary"
    ANY = "any"


class Advancement(Row):
    value: Amount = Field(title="Value that it adds")
    stats: tuple[str, ...] = Field((), title="Characteristics")
    skills: tuple[SkillGain, ...] = ()


class RecruitBoon(Data):
    name: str = Field(title="Boon: a recruit", description="A Subtype, or a Hanger-on's profile.")
    discount: Amount = Field(title="Credits off that recruit")
    hanger_on: bool = Field(False, title="That recruit is a Hanger-on")


class GearBoon(Data):
    name: str = Field(title="Boon: equipment", description="As the Trading Post names it.")
    count: Few = Field(title="How many of it")


class Territory(Row):
    income: Amount
    recruit: RecruitBoon | None = None
    gear: GearBoon | None = None
    reputation: Few = 0
    trade_points: Few = Field(0, title="Trade Points")
    side_jobs: int = Field(1, ge=1, le=10, title="Side Jobs, when staked")
    side_job_bonus: DiceName | None = Field(None, title="Extra dice for a Side Job, when staked")
    credits_per_takedown: Amount = Field(0, title="Credits for each takedown, when staked")

    @property
    def boon(self) -> str:
        """What may be taken in place of the income, if anything."""
        if self.recruit:
            return f"{self.recruit.discount} credits off one {self.recruit.name}"
        return f"{self.gear.count} × {self.gear.name}" if self.gear else ""

    @property
    def worth(self) -> str:
        worth = f"{self.income} credits"
        if self.reputation:
            worth += f" and +{self.reputation} Reputation"
        if self.trade_points:
            worth += f" and {self.trade_points} Trade Point"
        return f"{worth}, or {self.boon}" if self.boon else worth


class Territories(Table[Territory]):
    spare = "Territory"


class CrewMethod(Data):
    """How many are picked, drawn, and drawn as Reinforcements. `die` names one that gains a D3."""

    chosen: int = 0
    drawn: int = 0
    reserve: int = 0
    die: Literal["", "chosen", "drawn"] = ""
    defender: "CrewMethod | None" = None
