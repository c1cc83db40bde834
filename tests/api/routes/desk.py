from campaigns.corrections.undoing import undoable
from campaigns.play.challenges import services as challenges
from rosters import ledger
from rules.engine.changes import Adjust
from tests.api.routes.play import (
    BATTLE,
    CREW,
    SEQUENCE,
    new_result,
    next_week,
    playing,
    reported,
    submitted,
    vipers_and_why,
)
from tests.api.routes.world import (
    CAMPAIGN,
    MEMBERS,
    OFFICIALS,
    OWN_CREW,
    OWNER,
    PLAYERS,
    WHY,
    Route,
)

CHALLENGE, ENTRY = "challenges/{challenge_id}/", "entries/{entry_id}/"
OPPONENT = OFFICIALS | {"opponent"}
POLICY = {"approval": "delay", "approval_hours": 24, "catch_up": 30}


def founded(world):
    world.entry = world.vipers.entries.get()
    return {"entry_id": world.entry.pk}


def first_in_turn(world):
    world.club.campaign.cycles.update(passed=[str(world.harpies.pk), str(world.guest.pk)])
    return {}


def challenged(world):
    sides = {"challenger": world.vipers, "challenged": world.harpies}
    world.challenge = world.club.campaign.challenges.create(
        **sides, stake=world.ruins, cycle_number=1
    )
    return {"challenge_id": world.challenge.pk}


def answered_with(service):
    def scene(world):
        ids = challenged(world)
        service(world.club.arbitrator, world.challenge)
        return ids

    return scene


def call(world):
    return {"challenger": world.vipers.pk, "challenged": world.harpies.pk, "stake": world.ruins.pk}


def when(world):
    return {"starts_at": next_week(world)["deadline"]}


def approvals(world):
    return {"reports": [{"battle": world.club.campaign.battles.get().pk, "revision": 0}]}


def amendment(world):
    return new_result(world) | {"reopen": [], "preview": False, "choices": {}}


def last_recruit(world):
    return {"deeds": [deed.key for deed in undoable(world.entry) if "Kid" in deed.label], **WHY}


def grant(world):
    return {"crews": [world.vipers.pk], "counter": "credits", "amount": 20, **WHY}


def with_downtime_credits(world):
    gift = Adjust(str(world.vipers.pk), "allowance", 250, "Downtime")
    ledger.post(world.vipers, [gift], ledger.Key(world.vipers.pk, "gift"), by=None, reason="Rest")
    return {}


def without_an_arbitrator(world):
    """Who is the one member that cannot leave."""
    world.club.campaign.members.filter(role="arbitrator").update(role="deputy")
    return {}


ROUTES = [
    Route("GET", CAMPAIGN + "queue/", OFFICIALS, scene=reported),
    Route("POST", CAMPAIGN + "queue/", OFFICIALS, 200, approvals, submitted),
    Route("GET", CAMPAIGN + "desk/", OFFICIALS, scene=reported),
    Route("POST", SEQUENCE + "ask/", OWN_CREW, 204, {"rule": "composition"}, playing),
    Route("POST", CREW + "spend/", OWN_CREW, scene=with_downtime_credits),
    Route("GET", "members/{member_id}/preview/", OWNER),
    Route("GET", CREW + "withdraw/preview/", OWN_CREW),
    Route("GET", CAMPAIGN + "leave/", MEMBERS, scene=without_an_arbitrator),
    Route("POST", CAMPAIGN + "leave/", MEMBERS, 204, scene=without_an_arbitrator),
    Route("POST", CAMPAIGN + "delete/", OWNER, 409, {"name": "Dome Wars"}),
    Route("GET", CAMPAIGN + "policy/", MEMBERS),
    Route("PATCH", CAMPAIGN + "policy/", OFFICIALS, 200, POLICY),
    Route("POST", CAMPAIGN + "grants/", OFFICIALS, 204, grant),
    Route("POST", BATTLE + "amend/", OFFICIALS, 200, amendment, submitted),
    Route("POST", BATTLE + "without/", OFFICIALS, 200, vipers_and_why, reported),
    Route("GET", ENTRY + "undo/", OFFICIALS, scene=founded),
    Route("POST", ENTRY + "undo/", OFFICIALS, 200, last_recruit, founded),
    Route("POST", SEQUENCE + "allow/", OFFICIALS, 200, {"rule": "composition", **WHY}, playing),
    Route("POST", "members/{member_id}/hand-over/", OWNER, 204),
    Route("GET", CAMPAIGN + "challenges/", MEMBERS, scene=challenged, public=True),
    Route("POST", CAMPAIGN + "challenges/", OWN_CREW, 201, call, first_in_turn),
    Route("GET", CAMPAIGN + "challenges/order/", MEMBERS, public=True),
    Route("POST", CREW + "pass/", OWN_CREW, 204),
    Route("GET", CHALLENGE, MEMBERS, scene=challenged, public=True),
    Route("PATCH", CHALLENGE, PLAYERS, 200, when, challenged),
    Route("POST", CHALLENGE + "accept/", OPPONENT, scene=challenged),
    Route("POST", CHALLENGE + "decline/", OPPONENT, scene=challenged),
    Route("POST", CHALLENGE + "withdraw/", OWN_CREW, scene=challenged),
    Route(
        "POST",
        CHALLENGE + "roll/",
        PLAYERS,
        200,
        {"typed": {"crew": [2]}, "by_app": True},
        answered_with(challenges.accept),
    ),
    Route("POST", CHALLENGE + "void/", OFFICIALS, 200, WHY, answered_with(challenges.decline)),
    Route("GET", CAMPAIGN + "calendar/", MEMBERS),
    Route("POST", CAMPAIGN + "calendar/", MEMBERS),
]
