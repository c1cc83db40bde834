"""The routes of battles that are tracked as they are played."""

from uuid import uuid4

from tests.api.routes.play import CREW
from tests.api.routes.world import CAMPAIGN, MEMBERS, PLAYERS, Route
from tests.live import Live

ALL, ONE = CAMPAIGN + "live-battles/", "live-battles/{live_id}/"


def picking(world):
    return {"live_id": Live(world.club, world.vipers, world.harpies, fielded=False).row.pk}


def playing(world):
    world.live = Live(world.club, world.vipers, world.harpies)
    world.live.fell("Vipers Sister", "Harpies Kid")
    return {"live_id": world.live.row.pk}


def finished(world):
    playing(world)
    world.live.finish(world.vipers)
    return {}


def meeting(world):
    return {"crews": [world.vipers.pk, world.harpies.pk]}


def picks(world):
    return {"crew": world.vipers.pk, "fighters": [world.club.model(world.vipers, "Queen").id]}


def takedown(world):
    by, target = map(world.live.id_of, ("Harpies Queen", "Vipers Kid"))
    return {"id": uuid4(), "kind": "takedown", "by": by, "target": target}


ROUTES = [
    Route("GET", ALL, MEMBERS, scene=playing, public=True),
    Route("POST", ALL, PLAYERS, 201, meeting),
    Route("GET", ONE, MEMBERS, scene=playing, public=True),
    Route("POST", ONE + "roll/", PLAYERS, 200, {"by_app": True}, picking),
    Route("POST", ONE + "picks/", PLAYERS, 200, picks, picking),
    Route("POST", ONE + "events/", PLAYERS, 201, takedown, playing),
    Route("POST", ONE + "finish/", PLAYERS, 200, lambda w: {"winners": [w.vipers.pk]}, playing),
    Route("POST", ONE + "call-off/", PLAYERS, scene=playing),
    Route("GET", CREW + "takedowns/", MEMBERS, scene=finished, public=True),
    Route("GET", CREW + "rivals/", MEMBERS, scene=finished, public=True),
]
