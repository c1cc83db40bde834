"""Fallout: Factions' words for things, so that each is spelled once."""

CHAMPION = "Champion"
GRUNT = "Grunt"
LEADER = "Leader"
NATURAL_LEADER = "Natural Leader"
HEALTH = "Health"

DIAMOND_CITY = "Diamond City"
LOCATIONS = ("C.I.T. Ruins", "Combat Zone", DIAMOND_CITY, "Goodneighbor", "Trinity Tower")
WASTELAND = "The Wasteland"
LAST_TIER = 3
MOST_GOALS = 5

# Counters
CAPS = "caps"
DEBT = "debt"
PARTS = "parts"
XP = "xp"
XP_SPENT = "xp_spent"
TIER = "tier"
GAMES = "games"
CHEM_BUDGET = "chem_budget"
_PLACES = ("cit", "combat_zone", "diamond_city", "goodneighbor", "trinity_tower")
CONTROL = {name: f"control_{key}" for name, key in zip(LOCATIONS, _PLACES, strict=True)}
SCOUTING = {name: f"scouting_{key}" for name, key in zip(LOCATIONS, _PLACES, strict=True)}
AT_HOME = {name: f"home_{key}" for name, key in zip(LOCATIONS, _PLACES, strict=True)}
GOALS = tuple(f"goal_{n}" for n in range(1, MOST_GOALS + 1))

# Kinds of mark
PENALTY = "penalty"
UPGRADE = "upgrade"
OWN_PROFILE = "profile"
PERK = "perk"
MOD = "mod"
HOME_TURF = "home_turf"
QUEST = "quest"
LEG_UP = "leg_up"

# Conditions
ABSENT = "Absent"
SITTING_OUT = "Sitting out"

# Categories of item
WEAPON = "Weapon"
COMMON_CHEM = "Common Chem"
RARE_CHEM = "Rare Chem"
