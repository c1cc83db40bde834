from tests.pages.routes.roles import FOUGHT, PLAYERS, VIEWERS

ROUTES = {
    "start_live": {"get": PLAYERS, "post": PLAYERS},
    "live": {"get": VIEWERS},
    "live_standing": {"get": VIEWERS},
    "roll_live": {"post": FOUGHT},
    "pick_live": {"get": FOUGHT, "post": FOUGHT},
    "record_live": {"post": FOUGHT},
    "finish_live": {"get": FOUGHT, "post": FOUGHT},
    "call_off_live": {"post": FOUGHT},
}


def arguments(club):
    live = club.campaign.live_battles.create(size_roll=1)
    for team, gang in enumerate(club.gangs):
        live.sides.create(crew=gang, team=team)
    return {"live_id": live.pk}
