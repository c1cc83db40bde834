"""The routes of the arbitrator's week."""

from uuid import uuid4

from django.utils import timezone

from campaigns.club.points import services as points
from campaigns.play.battles import services as battles
from campaigns.play.bounties import services as bounties
from campaigns.play.trades import services as trades
from rules.site.trades import Give
from tests.api.routes.play import CREW, PLAN, crewless, scheduled
from tests.api.routes.world import (
    CAMPAIGN,
    MEMBERS,
    OFFICIALS,
    OWN_CREW,
    PLAYERS,
    SIGNED_IN,
    WHY,
    Route,
)
from tests.files import ROWS, as_text

NIGHT, EVENT, TEAM = "nights/{night_id}/", "events/{event_id}/", "teams/{team_id}/"
TRADE, BOUNTY = "trades/{trade_id}/", "bounties/{bounty_id}/"
COLUMN = CAMPAIGN + "columns/{column}/"
WHEN = {"starts_at": "2030-01-03T19:00:00Z"}
MOVE = {
    "name": "Sump City",
    "game": "necromunda",
    "first_cycle": 2,
    "files": [{"name": "Queens.csv", "text": as_text(ROWS)}],
}


def arranged(world):
    night = world.club.campaign.nights.create(starts_at=timezone.now())
    for gang in world.club.gangs:
        night.attendance.create(crew=gang, is_coming=True)
    return {"night_id": night.pk}


def pinned(world):
    return {"event_id": world.club.campaign.events.create(title="Blackout").pk}


def allied(world):
    return {"team_id": world.club.campaign.teams.create(name="Law").pk}


def with_a_column(world):
    return {"column": points.add_column(world.club.arbitrator, "Painting")}


def awarded(world):
    column = with_a_column(world)["column"]
    points.award(world.club.arbitrator, points.Award(uuid4(), [world.vipers], column, 2, "Ink"))
    return {"points_id": world.club.campaign.points.get().pk}


def wanted(world):
    world.bounty = bounties.place(world.club.arbitrator, bounties.Price(uuid4(), world.harpies, 20))
    return {"bounty_id": world.bounty.pk}


def earned(world):
    ids = wanted(world)
    world.battle = world.club.fight(world.vipers, world.harpies, approved=False)
    return ids


def claimed(world):
    ids = earned(world)
    bounties.claim(world.club.arbitrator, world.bounty, world.battle, world.vipers)
    return ids


def paid(world):
    ids = claimed(world)
    battles.approve(world.club.arbitrator, world.battle)
    return ids


def traded_by(role):
    def scene(world):
        actor = world.club.actor_for(world.vipers) if role == "player" else world.club.arbitrator
        gift = Give(str(world.vipers.pk), str(world.harpies.pk), "credits", 5)
        return {"trade_id": trades.propose(actor, [gift], uuid4()).pk}

    return scene


def a_guests(world):
    crewless(world)
    return {}


def coming(world):
    return {"crew": world.vipers.pk, "coming": True}


def one_table(world):
    return {"tables": [{"crews": [world.vipers.pk, world.guest.pk]}]}


def team(world):
    return {"name": "Misrule", "crews": [world.vipers.pk]}


def award(world):
    return {"crews": [world.vipers.pk], "column": "own_1", "amount": 2, **WHY}


def price(world):
    return {"target": world.harpies.pk, "amount": 20}


def claim(world):
    return {"battle": world.battle.pk, "crew": world.vipers.pk}


def deal(world):
    between = {"from": world.vipers.pk, "to": world.guest.pk}
    return {"gives": [between | {"counter": "credits", "amount": 5}]}


ROUTES = [
    Route("POST", "campaigns/move-in/", SIGNED_IN, 201, MOVE),
    Route("POST", CAMPAIGN + "results/", OFFICIALS, 201, {"results": "Vipers beat Harpies"}),
    Route("GET", "invites/{code}/crews/", SIGNED_IN),
    Route("POST", CREW + "claim/", PLAYERS, scene=a_guests),
    Route("DELETE", CREW + "claim/", OFFICIALS, 204),
    Route("POST", CAMPAIGN + "opponents/", PLAYERS, 201, {"name": "Enforcers"}),
    Route("POST", PLAN + "redraw/", OFFICIALS, 204, scene=scheduled),
    Route("GET", CAMPAIGN + "nights/", MEMBERS, scene=arranged),
    Route("POST", CAMPAIGN + "nights/", OFFICIALS, 201, WHEN),
    Route("GET", NIGHT, MEMBERS, scene=arranged),
    Route("PATCH", NIGHT, OFFICIALS, 200, WHEN, arranged),
    Route("DELETE", NIGHT, OFFICIALS, 204, scene=arranged),
    Route("PUT", NIGHT + "attendance/", OWN_CREW, 200, coming, arranged),
    Route("POST", NIGHT + "pair/", OFFICIALS, scene=arranged),
    Route("POST", NIGHT + "fit-in/", OFFICIALS, scene=arranged),
    Route("PUT", NIGHT + "tables/", OFFICIALS, 200, one_table, arranged),
    Route("GET", CAMPAIGN + "week/", MEMBERS),
    Route("POST", CAMPAIGN + "week/nudge/", OFFICIALS),
    Route("GET", CAMPAIGN + "season/", MEMBERS, scene=pinned),
    Route("POST", CAMPAIGN + "season/", OFFICIALS, 200, {"action": "skip", "number": 2}),
    Route("GET", CAMPAIGN + "events/", MEMBERS, scene=pinned),
    Route("POST", CAMPAIGN + "events/", OFFICIALS, 201, {"title": "Blackout"}),
    Route("PUT", EVENT, OFFICIALS, 200, {"title": "Flood", "cycle": 2}, pinned),
    Route("DELETE", EVENT, OFFICIALS, 204, scene=pinned),
    Route("GET", CAMPAIGN + "teams/", MEMBERS, scene=allied, public=True),
    Route("POST", CAMPAIGN + "teams/", OFFICIALS, 201, team),
    Route("PUT", TEAM, OFFICIALS, 200, team, allied),
    Route("DELETE", TEAM, OFFICIALS, 204, scene=allied),
    Route("GET", CAMPAIGN + "columns/", MEMBERS, scene=with_a_column, public=True),
    Route("POST", CAMPAIGN + "columns/", OFFICIALS, 201, {"name": "Painting"}),
    Route("PUT", COLUMN, OFFICIALS, 200, {"name": "Brushwork"}, with_a_column),
    Route("DELETE", COLUMN, OFFICIALS, 204, scene=with_a_column),
    Route("GET", CAMPAIGN + "points/", MEMBERS, scene=awarded, public=True),
    Route("POST", CAMPAIGN + "points/", OFFICIALS, 204, award, with_a_column),
    Route("DELETE", "points/{points_id}/", OFFICIALS, 204, scene=awarded),
    Route("POST", CREW + "mercenaries/", OFFICIALS, 201, {"name": "Grub"}),
    Route("GET", CAMPAIGN + "bounties/", MEMBERS, scene=wanted, public=True),
    Route("POST", CAMPAIGN + "bounties/", OFFICIALS, 201, price),
    Route("DELETE", BOUNTY, OFFICIALS, 204, scene=wanted),
    Route("POST", BOUNTY + "claim/", OWN_CREW, 200, claim, earned),
    Route("DELETE", BOUNTY + "claim/", OWN_CREW, 204, scene=claimed),
    Route("POST", BOUNTY + "void/", OFFICIALS, 200, WHY, paid),
    Route("GET", CAMPAIGN + "trades/", MEMBERS, scene=traded_by("arbitrator"), public=True),
    Route("POST", CAMPAIGN + "trades/", OWN_CREW, 201, deal),
    Route("GET", TRADE, MEMBERS, scene=traded_by("arbitrator"), public=True),
    Route("POST", TRADE + "accept/", PLAYERS, scene=traded_by("player")),
    Route("POST", TRADE + "decline/", PLAYERS, scene=traded_by("player")),
    Route("POST", TRADE + "void/", OFFICIALS, 200, WHY, traded_by("arbitrator")),
]
