"""The routes of pictures, lore, the map and the gazette."""

from campaigns.play.map import services as maps
from tests.api.routes.play import CREW
from tests.api.routes.world import CAMPAIGN, MEMBERS, OFFICIALS, OWN_CREW, Route
from tests.pictures import in_base_64, photo_of

FIGHTER, MAP = "fighters/{fighter_id}/", CAMPAIGN + "map/"
GAZETTE = CAMPAIGN + "gazettes/{edition}/"
FILE, LORE = {"file": in_base_64()}, {"lore": "From the sump"}


def with_a_photo(world):
    photo = photo_of(world.club, world.vipers, "Queen")
    return {"fighter_id": photo.fighter_id, "picture_id": photo.pk}


def drawn(world):
    maps.draw(world.club.arbitrator, 1)
    return {"region": "r1"}


def fought(world):
    battle = world.club.fight(world.vipers, world.harpies, world.ruins)
    return {"battle_id": battle.pk, "edition": "cycle-1"}


def seen(path, scene):
    return Route("GET", path, MEMBERS, scene=scene, public=True)


ROUTES = [
    *(seen(path, with_a_photo) for path in (CAMPAIGN + "pictures/", CREW + "pictures/")),
    *(seen(of + "lore/", with_a_photo) for of in (CREW, FIGHTER)),
    *(Route("PATCH", of + "lore/", OWN_CREW, 200, LORE, with_a_photo) for of in (CREW, FIGHTER)),
    Route("POST", FIGHTER + "photo/", OWN_CREW, 201, FILE, with_a_photo),
    Route("POST", CREW + "banner/", OWN_CREW, 201, FILE),
    Route("POST", CAMPAIGN + "banner/", OFFICIALS, 201, FILE),
    Route("POST", "battles/{battle_id}/stories/{crew_id}/pictures/", OWN_CREW, 201, FILE, fought),
    Route("DELETE", "pictures/{picture_id}/", OWN_CREW, 204, scene=with_a_photo),
    *(seen(path, drawn) for path in (MAP, MAP + "changes/")),
    Route("POST", MAP, OFFICIALS, 201, {"seed": 1}),
    Route("PATCH", MAP, OFFICIALS, 200, {"stakes_adjoin": True}, drawn),
    Route("POST", MAP + "picture/", OFFICIALS, 201, FILE),
    Route("PATCH", MAP + "regions/{region}/", OFFICIALS, 200, {"name": "The Drop"}, drawn),
    *(seen(CAMPAIGN + each, fought) for each in ("gazettes/", "leaderboards/", "memorial/")),
    seen(GAZETTE, fought),
    Route("PATCH", GAZETTE, OFFICIALS, 200, {"editorial": "Paint your models."}, fought),
]
