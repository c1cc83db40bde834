"""The shapes of what is written on models, gear and marks."""

from rules.blightmeer import terms
from rules.blightmeer.book import Limit
from rules.engine.adjusting import ADJUSTMENT
from rules.engine.conditions import GameDetails
from rules.engine.crew import CONDITION
from rules.engine.details import Details
from rules.engine.rulebook import Amount, Data


class TypeDetails(Data):
    most_units: Limit = 1
    rout: Limit = 1


class LootDetails(Data):
    loot: str = ""
    consumable: bool = False


class InnateDetails(Data):
    from_hiring: bool = False


class AgentDetails(Data):
    cost: Amount


class HireDetails(GameDetails):
    round: int
    special: bool
    agent: bool
    cost: int


DETAILS = Details(
    item=LootDetails,
    marks={
        **dict.fromkeys([ADJUSTMENT, terms.SCAR, terms.IMPROVEMENT, terms.SKILL], Data),
        CONDITION: GameDetails,
        terms.WARBAND_TYPE: TypeDetails,
        terms.INNATE: InnateDetails,
        terms.HALF_PRICE: AgentDetails,
        terms.HIRE: HireDetails,
    },
)
