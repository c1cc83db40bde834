from campaigns.club.house_rules import services
from rules.site.rule_files import exported
from tests.api.routes.world import CAMPAIGN, MEMBERS, OFFICIALS, Route

HOUSE = CAMPAIGN + "house-rules/"
HOUSE_RULES = {
    "version": 1,
    "numbers": {"budget": 1200},
    "prices": [{"path": ["trading_post", "Respirator", "cost"], "cost": 5}],
}
ROWS = [{"low": 1, "high": 6, "name": "Nothing"}]
OWN_TABLE = {"version": 1, "head": {"name": "Scavenging"}, "rows": ROWS}
ENTRY = {"version": 1, "name": "Sump Run", "values": {"text": "Wet."}}


def scenarios(world):
    return {"shelf": "scenarios"}


def with_a_scenario(world):
    services.set_entry(world.club.arbitrator, 1, "scenarios", "Sump Run", {})
    return scenarios(world)


def a_file(world):
    game = world.club.campaign.game
    file = exported(game, game.rulebook({"numbers": {"budget": 1200}}))
    return {"version": 1, "file": file.model_dump(), "preview": False}


def the_shipped_book(world):
    return {"version": 1, "shipped": world.club.campaign.game.shipped.digest}


ROUTES = [
    Route("GET", HOUSE, MEMBERS, public=True),
    Route("PATCH", HOUSE, OFFICIALS, 200, HOUSE_RULES),
    Route("GET", HOUSE + "rulebook/", MEMBERS, public=True),
    Route("POST", HOUSE + "rulebook/adopt/", OFFICIALS, 200, the_shipped_book),
    Route("GET", HOUSE + "differences/", MEMBERS, public=True),
    Route("GET", HOUSE + "versions/", MEMBERS, public=True),
    Route("GET", HOUSE + "export/", MEMBERS, public=True),
    Route("POST", HOUSE + "import/", OFFICIALS, 200, a_file),
    Route("GET", HOUSE + "tables/", MEMBERS, public=True),
    Route("POST", HOUSE + "tables/", OFFICIALS, 201, OWN_TABLE),
    Route("GET", HOUSE + "tables/{table}/", MEMBERS, public=True),
    Route("PUT", HOUSE + "tables/{table}/", OFFICIALS, 200, {"version": 1, "rows": ROWS}),
    Route("POST", HOUSE + "tables/{table}/reset/", OFFICIALS, 200, {"version": 1}),
    Route("GET", HOUSE + "lists/", MEMBERS, public=True),
    Route("GET", HOUSE + "lists/{shelf}/", MEMBERS, scene=scenarios, public=True),
    Route("POST", HOUSE + "lists/{shelf}/", OFFICIALS, 200, ENTRY, scenarios),
    Route(
        "POST",
        HOUSE + "lists/{shelf}/remove/",
        OFFICIALS,
        200,
        {"version": 2, "name": "Sump Run"},
        with_a_scenario,
    ),
]
