"""Our own sketch of the five Locations, either side of the river."""

from rules.engine.game import Map, Region
from rules.engine.moods import Mood, Texture
from rules.fallout_factions.terms import AT_HOME, CONTROL, LOCATIONS

_CENTRES = ((330, 140), (790, 590), (190, 500), (800, 320), (490, 500))
_TEXTURES: tuple[Texture, ...] = ("rubble", "pits", "stalls", "blocks", "towers")

BOSTON = Map(
    title="Control",
    regions=tuple(
        Region(name, CONTROL[name], AT_HOME[name], centre)
        for name, centre in zip(LOCATIONS, _CENTRES, strict=True)
    ),
    water="M-20 335C150 320 300 345 420 300S620 190 725 135 900 55 1020 50",
)
COMMONWEALTH = Mood(
    paper="The Charles Street Bugle",
    causes={"Aftermath": "Wounds taken in the fight"},
    textures=dict(zip(LOCATIONS, _TEXTURES, strict=True)),
)
