"""Necromunda's words for things, so that each is spelled once."""

FIGHTER = "Fighter"
VEHICLE = "Vehicle"

BEAST = "Beast"
BRUTE = "Brute"
CHAMPION = "Champion"
GANGER = "Ganger"
HANGER_ON = "Hanger-on"
LEADER = "Leader"
LONER = "Loner"
PET = "Pet"
PIOUS = "Pious"
PROSPECT = "Prospect"
SPECIALIST = "Specialist"
SPYRER = "Spyrer"
SUPPORT = "Support"
WALKER = "Walker"
WYRD = "Wyrd"

FIGHTER_SUBTYPES = (
    *(LEADER, CHAMPION, GANGER, PROSPECT, SPECIALIST, BRUTE, HANGER_ON),
    *(BEAST, "Flying", LONER, "Mounted", PET, SUPPORT, WYRD),
)
VEHICLE_SUBTYPES = ("Hybrid", "Manoeuvrable", "Skimmer", "Tracked", "Transport", WALKER, "Wheeled")
SUBTYPES = (*FIGHTER_SUBTYPES, *VEHICLE_SUBTYPES)
ELITE = (LEADER, CHAMPION, BRUTE, VEHICLE)

# Counters
CREDITS = "credits"
DEBT = "debt"
REPUTATION = "reputation"
TRADE_POINTS = "trade_points"
ALLOWANCE = "allowance"
XP = "xp"
TAKEDOWNS = "takedowns"
KILLS = "kills"
BATTLES = "battles"
RANKED_TO = "ranked_to"

# Kinds of mark
INJURY = "injury"
SKILL = "skill"
ADVANCEMENT = "advancement"
SPECIALISATION = "specialisation"
DUE = "due"
TACTIC = "tactic"
ERRAND = "errand"
BOON = "boon"
OFFER = "offer"
UPGRADE = "upgrade"
TIER = "tier"
FITTED = "fitted"
OWN_PROFILE = "profile"
AFFILIATION = "affiliation"
RANKING = "ranking"
FAVOUR = "favour"

# Sections of gear
RANGED = "Ranged weapons"
CLOSE_COMBAT = "Close combat weapons"
WEAPONS = "Weapons"
ACCESSORIES = "Weapon accessories"
PETS = "Pets"

# Conditions
IN_RECOVERY = "In Recovery"
CRITICAL_INJURY = "Critical Injury"
CRITICAL_DAMAGE = "Critical Damage"
HELD_FOR_RANSOM = "Held for ransom"

# Phases
OCCUPATION = "occupation"
DOWNTIME = "downtime"
TAKEOVER = "takeover"

# Tallies
OUT_OF_ACTION = "out_of_action"
CLAIMED = "claimed"
FELL = "fell"
ELITES_CLAIMED = "elites_claimed"
ELITES_FELL = "elites_fell"
