"""The routes of a campaign in play."""

from datetime import timedelta

from django.utils import timezone

from campaigns.models import Campaign
from campaigns.play.crews import services as crews
from campaigns.play.cycles.usual import usual_for
from campaigns.play.rounds import planning
from tests.api.routes.world import (
    ANYONE,
    CAMPAIGN,
    MEMBERS,
    OFFICIALS,
    OWN_CREW,
    OWNER,
    PLAYERS,
    SIGNED_IN,
    WHY,
    Route,
)
from tests.blightmeer import Blightmeer
from tests.boston import Boston
from tests.tables import Mine, begun, move

# Each of these sets a scene, and returns the ids that it adds.


def crewless(world):
    world.club.campaign.crews.update(owner=None)
    return {"code": world.guest.claim_code}


def half_founded(world):
    crewless(world)
    founding = crews.Founding("Furies", "House Escher", world.users["player"])
    return {"crew_id": crews.found(world.club.arbitrator, founding).crew_id}


def reported(world):
    return {"battle_id": world.club.report(world.vipers, world.harpies, winner=world.vipers).pk}


def submitted(world):
    return {"battle_id": world.club.fight(world.vipers, world.harpies, approved=False).pk}


def ending(world):
    world.club.end_cycle()
    return {"turn_id": world.vipers.turns.get().pk}


def reported_and_ending(world):
    return reported(world) | ending(world)


def playing(world):
    battle = world.club.report(world.vipers, world.harpies, winner=world.vipers)
    world.sequence = world.club.confirm(battle, world.vipers)
    return {"sequence_id": world.sequence.pk}


def answered(world):
    ids = playing(world)
    world.digest = world.club.fill(world.sequence).digest
    return ids


def move_to(world, club):
    """Move everyone to another campaign. Gives the two gangs, each with its player's new seat."""
    club.campaign.members.all().delete()
    world.club.campaign.members.update(campaign=club.campaign)
    return [(gang, club.actor_for(gang)) for gang in (world.vipers, world.harpies)]


def in_boston(world):
    """The same people in a game that starts before the table."""
    world.boston = boston = Boston(
        is_public=Campaign.objects.get(pk=world.club.campaign.pk).is_public
    )
    world.crews = [boston.found(crew.name, actor) for crew, actor in move_to(world, boston)]
    return {"campaign_id": boston.campaign.pk}


def set_up(world):
    return in_boston(world) | {"battle_id": world.boston.set_up(*world.crews).pk}


def in_blightmeer(world):
    """The same people in a game with Special rounds, before its set-up."""
    world.night = night = Blightmeer(
        is_public=Campaign.objects.get(pk=world.club.campaign.pk).is_public
    )
    sides = zip(move_to(world, night), ("Law", "Chaos"), strict=True)
    world.crews = [night.found(crew.name, actor, faction) for (crew, actor), faction in sides]
    return {"campaign_id": night.campaign.pk, "crew_id": world.crews[0].pk}


def planned(world):
    planning.set_length(world.club.arbitrator, [2])
    return {}


def scheduled(world):
    ids = in_blightmeer(world)
    world.night.draw_up(0)
    return ids


def drafting(world):
    """It is the player's pick."""
    ids = scheduled(world)
    world.night.campaign.rounds.update(draw=[str(crew.pk) for crew in world.crews])
    world.night.open_draft(1)
    return ids


def drafted(world):
    ids = drafting(world)
    world.night.pick(1)
    return ids


def in_the_mine(world):
    """The same people in a game with a companion."""
    world.mine = Mine(is_public=Campaign.objects.get(pk=world.club.campaign.pk).is_public)
    world.crews = [world.mine.found(crew.name, actor) for crew, actor in move_to(world, world.mine)]
    return {"campaign_id": world.mine.campaign.pk}


def at_a_table(world):
    ids = in_the_mine(world)
    world.table = begun(world.mine.host(*world.crews).table)
    return ids | {"table_id": world.table.pk}


def after(key):
    def scene(world):
        ids = at_a_table(world)
        move(world.table, key)
        return ids

    return scene


CYCLE = CAMPAIGN + "cycles/{number}/"
PLAN = CAMPAIGN + "plan/"
ROUND = CAMPAIGN + "rounds/{number}/"
CREW = "crews/{crew_id}/"
BATTLE = "battles/{battle_id}/"
SEQUENCE = "sequences/{sequence_id}/"
TABLE = "tables/{table_id}/"

SETTINGS = {"name": "Sump", "time_zone": "UTC", "is_public": True, "cycle_days": 7, "grace_days": 2}
FOUNDING = {"name": "Furies", "faction": "House Escher", "colour": 3}
PLAYER_COUNTS = {"law": 2, "chaos": 2, "underworld": 2, "rounds": 2}
ACT_ENDING = {"breakers": [{"status": "escaped", "exit": 0}], "security": [], "alarm": False}
PROPOSAL = {"name": "The Bridge", "kind": "law_vs_chaos", "text": "Hold it until dawn."}
SCENARIOS = {"version": 0, "picks": {}, "fill": True}
ANSWER = {"key": "record", "version": 0, "answer": {}, "roll": [], "reason": ""}


def result(world):
    return {"winners": [world.harpies.pk], "stake": world.ruins.pk, "scenario": "Ambush"}


def report(world):
    return {"crews": [world.vipers.pk, world.harpies.pk], "fixture": None, **result(world)}


def pairing(world):
    return {"crews": [crew.pk for crew in world.crews], "details": {"location": "Combat Zone"}}


def first_crew(world):
    return {"crew": world.crews[0].pk}


def new_result(world):
    return {"revision": 0, **result(world), **WHY}


def vipers(world):
    return {"crew": world.vipers.pk}


def vipers_and_why(world):
    return vipers(world) | WHY


def adjustment(world):
    return {"version": world.vipers.version, "deal": "crew_counter", "values": {"by": 5}, **WHY}


def next_week(world):
    return {"deadline": timezone.now() + timedelta(days=7)}


def review(world):
    return {"digest": world.digest, "on_conflict": "refuse"}


def usual(world):
    return {"digest": usual_for(world.vipers.turns.get()).digest}


def round_version(world):
    return {"version": world.night.round(1).version}


def match(world):
    return round_version(world) | {"match": world.night.round(1).fixtures.get().pk}


def pick(world):
    return match(world) | {"opponents": [world.crews[1].pk]}


def by_hand(world):
    scenario = world.night.campaign.proposals.first().pk
    return round_version(world) | {"crews": [c.pk for c in world.crews], "scenario": scenario}


def seats(world):
    return {"crews": [crew.pk for crew in world.crews], "kit": None}


def seen(**rest):
    return lambda world: {"version": world.table.version, **rest}


ROUTES = [
    Route("GET", "schema/", ANYONE),
    Route("GET", "docs/", ANYONE),
    Route("GET", "games/", ANYONE),
    Route("GET", "games/{key}/", ANYONE),
    Route("GET", "games/{key}/factions/", ANYONE),
    Route("GET", "games/{key}/tables/{table}/", ANYONE),
    Route("POST", "tools/special-scenarios/", ANYONE, 200, PLAYER_COUNTS),
    Route("POST", "tools/escape-route/setup/", ANYONE, 200, {"seed": 7}),
    Route("POST", "tools/escape-route/score/", ANYONE, 200, ACT_ENDING),
    Route("POST", "tables/", ANYONE, 201, {"kind": "manhunt", "kit": None}),
    Route("GET", CAMPAIGN + "tables/", MEMBERS, scene=at_a_table, public=True),
    Route("POST", CAMPAIGN + "tables/", PLAYERS, 201, seats, in_the_mine),
    Route("GET", TABLE, MEMBERS, scene=at_a_table, public=True),
    Route("DELETE", TABLE, PLAYERS, 204, scene=at_a_table),
    Route("GET", TABLE + "log/", MEMBERS, scene=at_a_table, public=True),
    Route("POST", TABLE + "move/", PLAYERS, 200, seen(key="spend_1", values={}), at_a_table),
    Route("POST", TABLE + "roll/", PLAYERS, 200, seen(faces=[4]), after("crack_0_1")),
    Route("POST", TABLE + "undo/", PLAYERS, 200, seen(), at_a_table),
    Route("POST", TABLE + "report/", PLAYERS, 200, seen(), after("call_it")),
    Route("GET", "todo/", SIGNED_IN),
    Route("GET", "campaigns/", SIGNED_IN),
    Route("POST", "campaigns/", SIGNED_IN, 201, {"game": "necromunda", **SETTINGS}),
    Route("POST", "campaigns/sample/", SIGNED_IN, 200, {"game": "necromunda"}),
    Route("GET", CAMPAIGN, MEMBERS, public=True),
    Route("PATCH", CAMPAIGN, OFFICIALS, 200, SETTINGS),
    Route("GET", CAMPAIGN + "standings/", MEMBERS, public=True),
    Route("GET", CAMPAIGN + "feed/", MEMBERS, public=True),
    Route("GET", CAMPAIGN + "members/", MEMBERS),
    Route("PATCH", "members/{member_id}/", OWNER, 200, {"role": "deputy"}),
    Route("DELETE", "members/{member_id}/", OWNER, 204),
    Route("GET", CAMPAIGN + "invites/", OFFICIALS),
    Route("POST", CAMPAIGN + "invites/", OFFICIALS, 201, {"role": "spectator"}),
    Route("DELETE", CAMPAIGN + "invites/{code}/", OFFICIALS, 204),
    Route("POST", "invites/{code}/accept/", SIGNED_IN),
    Route("POST", "claims/{code}/accept/", SIGNED_IN, scene=crewless),
    Route("GET", CAMPAIGN + "holdings/", MEMBERS, public=True),
    Route("POST", CAMPAIGN + "holdings/", OFFICIALS, 201, {"name": "Tunnels"}),
    Route("DELETE", "holdings/{holding_id}/", OFFICIALS, 204),
    Route("POST", "holdings/{holding_id}/assign/", OFFICIALS, 200, vipers_and_why),
    Route("GET", CAMPAIGN + "crews/", MEMBERS, public=True),
    Route("POST", CAMPAIGN + "crews/", PLAYERS, 201, FOUNDING, crewless),
    Route("GET", CREW, MEMBERS, public=True),
    Route("PATCH", CREW, OWN_CREW, 200, {"name": "Adders", "colour": 2}),
    Route("DELETE", CREW, OWN_CREW, 204, scene=half_founded),
    Route("GET", CREW + "history/", MEMBERS, public=True),
    Route("GET", CREW + "adjustments/", OWN_CREW),
    Route("POST", CREW + "adjustments/", OWN_CREW, 201, adjustment),
    Route("GET", CAMPAIGN + "battles/", MEMBERS, scene=reported, public=True),
    Route("POST", CAMPAIGN + "battles/", PLAYERS, 201, report),
    Route("POST", CAMPAIGN + "battles/set-up/", PLAYERS, 201, pairing, in_boston),
    Route("POST", BATTLE + "get-ready/", OWN_CREW, 200, first_crew, set_up),
    Route("POST", BATTLE + "call-off/", PLAYERS, scene=set_up),
    Route("GET", BATTLE, MEMBERS, scene=reported, public=True),
    Route("PUT", BATTLE + "result/", PLAYERS, 200, new_result, reported),
    Route("POST", BATTLE + "confirm/", OWN_CREW, 200, vipers, reported),
    Route("POST", BATTLE + "dispute/", OWN_CREW, 200, vipers_and_why, reported),
    Route("POST", BATTLE + "approve/", OFFICIALS, 200, {"revision": 0}, submitted),
    Route("POST", BATTLE + "return/", OFFICIALS, 200, {"comment": "Check the XP"}, reported),
    Route("POST", BATTLE + "void/", OFFICIALS, 200, {"on_conflict": "refuse", **WHY}, reported),
    Route("POST", BATTLE + "carry/", OFFICIALS, scene=reported_and_ending),
    Route("GET", PLAN, MEMBERS, scene=planned, public=True),
    Route("PUT", PLAN + "length/", OFFICIALS, 200, {"blocks": [2], "head_to_head": False}),
    Route("POST", PLAN + "scenarios/", PLAYERS, 200, SCENARIOS, planned),
    Route("POST", PLAN + "start/", OFFICIALS, scene=planned),
    Route("PUT", CREW + "faction/", OWN_CREW, 200, {"faction": "Underworld"}, in_blightmeer),
    Route("POST", CREW + "withdraw/", OWN_CREW, 200, WHY | {"heir": None}),
    Route("GET", CAMPAIGN + "proposals/", MEMBERS, public=True),
    Route("POST", CAMPAIGN + "proposals/", PLAYERS, 201, PROPOSAL, in_blightmeer),
    Route("GET", CAMPAIGN + "rounds/", MEMBERS, scene=drafted, public=True),
    Route("GET", ROUND, MEMBERS, scene=drafting, public=True),
    Route("POST", ROUND + "open-draft/", OFFICIALS, scene=scheduled),
    Route("POST", ROUND + "pick/", OWN_CREW, 200, pick, drafting),
    Route("POST", ROUND + "undo-pick/", OFFICIALS, 200, round_version, drafted),
    Route("POST", ROUND + "pair/", OFFICIALS, 200, by_hand, drafting),
    Route("POST", ROUND + "unpair/", OFFICIALS, 200, match, drafted),
    Route("GET", CAMPAIGN + "cycles/", MEMBERS),
    Route("GET", CYCLE, MEMBERS, scene=reported_and_ending),
    Route("POST", CYCLE + "end/", OFFICIALS),
    Route("GET", CYCLE + "defaults/", MEMBERS, scene=reported_and_ending),
    Route("POST", CYCLE + "defaults/", OFFICIALS, 202, scene=ending),
    Route("PUT", CYCLE + "deadline/", OFFICIALS, 200, next_week),
    Route("POST", "turns/{turn_id}/play/", OWN_CREW, scene=ending),
    Route("GET", "turns/{turn_id}/usual/", OWN_CREW, scene=ending),
    Route("POST", "turns/{turn_id}/usual/", OWN_CREW, 200, usual, ending),
    Route("GET", "turns/{turn_id}/statement/", MEMBERS, scene=ending),
    Route("GET", SEQUENCE, MEMBERS, scene=playing),
    Route("POST", SEQUENCE + "answer/", OWN_CREW, 200, ANSWER, playing),
    Route("POST", SEQUENCE + "finish/", OWN_CREW, 200, review, answered),
]
