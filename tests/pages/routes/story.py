from campaigns.play.map import services as maps
from tests.pages.routes.roles import OFFICIALS, OWNER, VIEWERS
from tests.pictures import photo_of

SEEN = (
    *("picture", "small_picture", "gallery", "map", "region", "latest_gazette", "gazette"),
    *("leaderboards", "memorial", "hall"),
    *(f"{of}_preview" for of in ("standings", "map", "gazette", "battle", "crew", "fighter")),
)
THEIRS, OFFICIAL = {"get": OWNER, "post": OWNER}, {"get": OFFICIALS, "post": OFFICIALS}
ROUTES = {
    **{name: {"get": VIEWERS} for name in SEEN},
    **dict.fromkeys(["crew_lore", "fighter_lore", "story_picture"], THEIRS),
    **dict.fromkeys(["campaign_banner", "map_picture", "edit_region", "edit_gazette"], OFFICIAL),
    "remove_picture": {"post": OWNER},
    "draw_map": {"post": OFFICIALS},
    "map_rule": {"post": OFFICIALS},
    "edit_map": {"get": OFFICIALS},
}


def arguments(club):
    maps.draw(club.arbitrator, 1)
    photo = photo_of(club, club.gangs[0], "Queen")
    return {"picture_id": photo.pk, "region": "r1", "edition": "cycle-1"}
