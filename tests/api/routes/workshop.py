"""The routes of crews outside campaigns, and of the reference."""

from campaigns.club.house_rules.services import change_house_rules
from tests.api.routes.play import CREW
from tests.api.routes.world import ANYONE, CAMPAIGN, MEMBERS, OWN_CREW, SIGNED_IN, Route
from tests.own_crews import own_gang

LISTS = ("weapons/", "reminders/", "catalogues/")
MOTHS = {"game": "necromunda", "name": "Moths", "faction": "House Escher"}


def built(world):
    return {"crew_id": own_gang(world.users["arbitrator"]).pk}


def shop_open(world):
    version = world.club.campaign.house_rules.version
    change_house_rules(world.club.arbitrator, version, numbers={"shop_stays_open": True})
    return {}


def theirs_alone(method, path, status=200, body=None):
    return Route(method, CREW + path, {"arbitrator"}, status, body, built, is_hidden=True)


ROUTES = [
    Route("GET", "crews/", SIGNED_IN),
    Route("POST", "crews/", SIGNED_IN, 201, MOTHS),
    theirs_alone("POST", "rebuild/"),
    theirs_alone("PUT", "sharing/", 200, {"shared": True}),
    theirs_alone("POST", "delete/", 204),
    theirs_alone("POST", "copy/", 201),
    Route("GET", CREW + "career/", MEMBERS, public=True),
    Route("POST", CREW + "shop/", OWN_CREW, scene=shop_open),
    *(Route("GET", "games/{key}/" + each, ANYONE) for each in LISTS),
    *(Route("GET", CAMPAIGN + each, MEMBERS, public=True) for each in LISTS),
]
