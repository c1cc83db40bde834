"""The shapes of what is written on models, gear and marks."""

from typing import Literal

from pydantic import Field

from rules.engine.adjusting import ADJUSTMENT
from rules.engine.conditions import GameDetails
from rules.engine.crew import CONDITION
from rules.engine.details import Details
from rules.engine.rulebook import Amount, Data
from rules.fallout_factions import terms


class ModelDetails(Data):
    set: str
    cheap: bool = False
    most: int = 0
    veteran: str = ""


class GoalDetails(Data):
    text: str
    target: int = Field(ge=1)


class QuestDetails(Data):
    tier: int
    faction: str
    goals: list[GoalDetails] = Field(max_length=terms.MOST_GOALS)


class UpgradeDetails(Data):
    free: bool = False


class ModDetails(Data):
    weapon: str
    mod: str


class LegUpDetails(GameDetails):
    covered: int
    chems: int


class OwnProfileDetails(Data):
    grade: Literal["Leader", "Champion", "Grunt"]
    stats: list[int] = Field(min_length=8, max_length=8)
    sets: dict[str, Amount]
    perks: list[str]


DETAILS = Details(
    fighter=ModelDetails,
    marks={
        terms.OWN_PROFILE: OwnProfileDetails,
        **dict.fromkeys([ADJUSTMENT, terms.PERK, terms.HOME_TURF], Data),
        CONDITION: GameDetails,
        terms.PENALTY: GameDetails,
        terms.QUEST: QuestDetails,
        terms.UPGRADE: UpgradeDetails,
        terms.MOD: ModDetails,
        terms.LEG_UP: LegUpDetails,
    },
)
