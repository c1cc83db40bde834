"""The rules that an arbitrator may waive."""

from rules.engine.waivers import Rule

ALL = (
    UNFIT := Rule("unfit", "Having to miss the game", per_fighter=True),
    UPGRADES := Rule("upgrades", "The limit on Upgrades", per_fighter=True),
    LINE_UP := Rule("line-up", "At least half of the crew must play"),
    DOSES := Rule("doses", "The limit on doses of a Chem"),
    GRUNTS := Rule("grunts", "The limit on Grunts for each Champion"),
    CHEAP_GRUNTS := Rule("cheap-grunts", "The limit on the cheapest Grunts"),
    CHAMPIONS := Rule("champions", "The limit on Champions"),
    SAME_SET := Rule("same-set", "The limit on models with one Weapon Set"),
)
