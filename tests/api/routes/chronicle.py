"""The routes of history, standings' layout, posts, and a season's end."""

from campaigns.club.posts import services as posts
from campaigns.club.seasons import services as seasons
from tests.api.routes.world import CAMPAIGN, MEMBERS, OFFICIALS, OWN_CREW, OWNER, Route

ANNOUNCEMENT = CAMPAIGN + "announcements/{announcement_id}/"
TALES = "battles/{battle_id}/stories/"
NEWS = {"title": "Club night", "text": "We meet on **Friday**."}
LAYOUT = {"columns": ["won"], "ranking": ["league_points"], "win_points": 2, "draw_points": 1}


def announced(world):
    return {"announcement_id": posts.post_announcement(world.club.arbitrator, "Soon", "Wait").pk}


def told(world):
    battle = world.club.report(world.vipers, world.harpies, winner=world.vipers)
    posts.tell_tale(world.club.arbitrator, battle, world.vipers, "We came by night.")
    return {"battle_id": battle.pk, "moment": "battle-1"}


def ended(world):
    seasons.end(world.club.arbitrator)
    # The scene is rolled back, but the campaign in hand would stay ended for the next one.
    world.club.campaign.finished_at = None
    return {}


ROUTES = [
    Route("GET", CAMPAIGN + "history/", MEMBERS, scene=told, public=True),
    Route("GET", "crews/{crew_id}/past/", MEMBERS, scene=told, public=True),
    Route("GET", "crews/{crew_id}/past/{moment}/", MEMBERS, scene=told, public=True),
    Route("GET", CAMPAIGN + "standings/layout/", MEMBERS, public=True),
    Route("PATCH", CAMPAIGN + "standings/layout/", OFFICIALS, 200, LAYOUT),
    Route("GET", CAMPAIGN + "announcements/", MEMBERS, scene=announced, public=True),
    Route("POST", CAMPAIGN + "announcements/", OFFICIALS, 201, NEWS),
    Route("PUT", ANNOUNCEMENT, OFFICIALS, 200, NEWS, announced),
    Route("DELETE", ANNOUNCEMENT, OFFICIALS, 204, scene=announced),
    Route("GET", TALES, MEMBERS, scene=told, public=True),
    Route("PUT", TALES + "{crew_id}/", OWN_CREW, 200, {"text": "We left by dawn."}, told),
    Route("DELETE", TALES + "{crew_id}/", OWN_CREW, 204, scene=told),
    Route("GET", CAMPAIGN + "end/", OFFICIALS, scene=told),
    Route("POST", CAMPAIGN + "end/", OFFICIALS),
    Route("POST", CAMPAIGN + "reopen/", OFFICIALS, scene=ended),
    Route("POST", CAMPAIGN + "next-season/", OWNER, 201, {"name": "Winter", "with_members": True}),
    Route("GET", CAMPAIGN + "awards/", MEMBERS, public=True),
    Route("GET", CAMPAIGN + "chronicle/", MEMBERS, public=True),
]
