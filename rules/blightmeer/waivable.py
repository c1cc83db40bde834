"""The rules that an arbitrator may waive."""

from rules.engine.waivers import Rule

ALL = (
    UNFIT := Rule("unfit", "Having to miss the game", per_fighter=True),
    LOOT := Rule("loot", "Only heroes carry Loot", per_fighter=True),
    CARRYING := Rule("carrying", "The limits on weapons", per_fighter=True),
    SIZE := Rule("size", "The limit on units"),
    HERO_SLOTS := Rule("hero-slots", "The limit on heroes"),
    LARGE := Rule("large", "A new warband has no Large units"),
)
