"""The rules that an arbitrator may waive."""

from rules.engine.waivers import Rule

ALL = (
    CARRYING := Rule("carrying", "The limits on what may be carried", per_fighter=True),
    SET_SLOTS := Rule("set-slots", "The weapon slots of an equipment set", per_fighter=True),
    OTHER_LIST := Rule("other-list", "Buying only from their own Equipment List", per_fighter=True),
    EXCLUSIVE := Rule("exclusive", "Exclusive gear is only for gangs that list it"),
    POST_CLOSED := Rule("post-closed", "The Trading Post needs a visit"),
    COMPOSITION := Rule("composition", "The limit on Champions, Brutes and Hangers-on"),
    WORKERS := Rule("workers", "The limit on those who Work Territory"),
    UNFIT := Rule("unfit", "Having to miss the battle", per_fighter=True),
)
