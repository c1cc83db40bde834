"""The underhive, in names and textures of our own."""

from rules.engine.moods import Mood, Texture

_LOOKS: dict[Texture, tuple[str, ...]] = {
    "blocks": ("Settlement", "Mess Shack", "Drinking Hole"),
    "towers": ("Bullet Den", "Bounty Den", "Rogue Doc Shop"),
    "tanks": ("Promethium Cache", "Synth Still", "Generatorium"),
    "pipes": ("Tunnels",),
    "rubble": ("Old Ruins", "Collapsed Dome"),
    "stalls": ("Tech Bazaar", "Fence Hangout", "Gambling Den"),
    "graves": ("Bone Shrine", "Corpse Farm"),
    "pits": ("Fighting Pit", "Mine Workings"),
}

UNDERHIVE = Mood(
    paper="The Downhive Dispatch",
    firsts=(
        *("Ash", "Blight", "Bolt", "Brine", "Cable", "Cinder", "Clinker", "Coil", "Dregs", "Drip"),
        *("Ember", "Flue", "Fume", "Gallows", "Gantry", "Girder", "Gloom", "Grate", "Gutter"),
        *("Hook", "Iron", "Lamp", "Leech", "Mould", "Pilgrim", "Piston", "Rat", "Rivet", "Rust"),
        *("Scab", "Shiv", "Slag", "Sluice", "Soot", "Spark", "Spider", "Tallow", "Tar", "Valve"),
        *("Vent", "Widow", "Wire"),
    ),
    lasts=(
        *("Arches", "Bottom", "Cross", "Deep", "Drop", "End", "Falls", "Gap", "Gate", "Heights"),
        *("Hollow", "Landing", "Locks", "Reach", "Row", "Shaft", "Span", "Stacks", "Steps", "Yard"),
    ),
    textures={name: texture for texture, names in _LOOKS.items() for name in names},
    water="sludge",
)
