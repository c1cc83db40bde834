"""The shapes of what is written on models, gear and marks."""

from rules.engine.adjusting import ADJUSTMENT
from rules.engine.crew import CONDITION
from rules.engine.details import Details
from rules.engine.rulebook import Data
from rules.necromunda import terms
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
    kept_until: int = 0


class DueDetails(Data):
    xp: int
    rolled: int = 0
    taken: bool = False


class RansomDetails(Data):
    price: int
    captor: str


DETAILS = Details(
    fighter=ModelDetails,
    item=GearDetails,
    marks={
        **dict.fromkeys(
            [ADJUSTMENT, terms.INJURY, terms.SKILL, terms.ADVANCEMENT, terms.SPECIALISATION], Data
        ),
        **dict.fromkeys([CONDITION, terms.TACTIC, terms.ERRAND, terms.BOON], Data),
        terms.DUE: DueDetails,
        terms.OFFER: RecruitBoon,
    },
    named={(CONDITION, terms.HELD_FOR_RANSOM): RansomDetails},
)
