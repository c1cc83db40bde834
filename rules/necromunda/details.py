"""The shapes of what is written on models, gear and marks."""

from typing import Literal

from pydantic import Field

from rules.engine.adjusting import ADJUSTMENT
from rules.engine.crew import CONDITION
from rules.engine.details import Details
from rules.engine.rulebook import Amount, Data
from rules.necromunda import terms
from rules.necromunda.catalogue import Upgrade
from rules.necromunda.rows import RecruitBoon


class ModelDetails(Data):
    primary: list[str]
    secondary: list[str]
    equipment_list: str = ""
    item: str = ""


class GearDetails(Data):
    exclusive: bool = False
    only: str = ""
    fits: list[str] = []
    bound: bool = False
    kept_until: int = 0
    hiring_points: int = 0


class DueDetails(Data):
    xp: int
    rolled: int = 0
    taken: bool = False


class RansomDetails(Data):
    price: int
    captor: str


class FittedDetails(Data):
    host: str


class TierDetails(Data):
    kit: str


class RankingDetails(Data):
    sets: list[str]


class OwnProfileDetails(Data):
    cost: Amount
    xp: Amount
    type: Literal["Fighter", "Vehicle"]
    subtypes: list[str]
    stats: list[int] = Field(min_length=13, max_length=13)
    primary: list[str]
    secondary: list[str]


DETAILS = Details(
    fighter=ModelDetails,
    item=GearDetails,
    marks={
        **dict.fromkeys(
            [ADJUSTMENT, terms.INJURY, terms.SKILL, terms.ADVANCEMENT, terms.SPECIALISATION], Data
        ),
        **dict.fromkeys([CONDITION, terms.TACTIC, terms.ERRAND, terms.BOON], Data),
        **dict.fromkeys([terms.AFFILIATION, terms.FAVOUR], Data),
        terms.UPGRADE: Upgrade,
        terms.TIER: TierDetails,
        terms.FITTED: FittedDetails,
        terms.RANKING: RankingDetails,
        terms.OWN_PROFILE: OwnProfileDetails,
        terms.DUE: DueDetails,
        terms.OFFER: RecruitBoon,
    },
    named={(CONDITION, terms.HELD_FOR_RANSOM): RansomDetails},
)
