from uuid import uuid4

from django.utils import timezone

from campaigns.play.trades import services as trades
from rules.site.trades import Give
from tests.pages.routes.roles import (
    FOUGHT,
    MEMBERS,
    OFFICIALS,
    OWNER,
    PLAYERS,
    SIGNED_IN,
    VIEWERS,
)

FOR_OFFICIALS = {"get": OFFICIALS, "post": OFFICIALS}
ROUTES = {
    "move_in": {"get": SIGNED_IN, "post": SIGNED_IN},
    "past_results": FOR_OFFICIALS,
    "name_opponent": {"get": PLAYERS, "post": PLAYERS},
    "say_mine": {"post": PLAYERS},
    "hand_back": {"post": OFFICIALS},
    "redraw": FOR_OFFICIALS,
    "nights": {"get": MEMBERS},
    "arrange_night": FOR_OFFICIALS,
    "night": {"get": MEMBERS},
    "change_night": FOR_OFFICIALS,
    "attend": {"post": OWNER},
    "pair_night": {"post": OFFICIALS},
    "fit_in": {"post": OFFICIALS},
    "set_tables": FOR_OFFICIALS,
    "week": {"get": MEMBERS},
    "nudge": {"post": OFFICIALS},
    "season": {"get": MEMBERS},
    "edit_season": {"post": OFFICIALS},
    "pin_event": FOR_OFFICIALS,
    "change_event": FOR_OFFICIALS,
    "teams": FOR_OFFICIALS,
    "team": FOR_OFFICIALS,
    "points": {"get": VIEWERS},
    "own_columns": FOR_OFFICIALS,
    "award_points": FOR_OFFICIALS,
    "take_back_points": {"post": OFFICIALS},
    "hire_mercenary": FOR_OFFICIALS,
    "bounties": {"get": VIEWERS},
    "place_bounty": FOR_OFFICIALS,
    "withdraw_bounty": {"post": OFFICIALS},
    "claim_bounty": {"post": OWNER},
    "void_bounty": FOR_OFFICIALS,
    "trades": {"get": VIEWERS},
    "propose_trade": {"get": PLAYERS, "post": PLAYERS},
    "trade": {"get": FOUGHT},
    "accept_trade": {"post": OWNER},
    "decline_trade": {"post": FOUGHT},
    "void_trade": FOR_OFFICIALS,
}


def arguments(club):
    (vipers, harpies), campaign = club.gangs, club.campaign
    campaign.own_columns = {"own_1": "Painting"}
    campaign.save(update_fields=["own_columns"])
    gift = Give(str(harpies.pk), str(vipers.pk), "credits", 5)
    return {
        "night_id": campaign.nights.create(starts_at=timezone.now()).pk,
        "event_id": campaign.events.create(title="Blackout").pk,
        "team_id": campaign.teams.create(name="Law").pk,
        "points_id": campaign.points.create(crew=vipers, column="own_1", amount=1, reason="Ink").pk,
        "bounty_id": campaign.bounties.create(target=harpies, counter="credits", amount=5).pk,
        "trade_id": trades.propose(club.actor_for(harpies), [gift], uuid4()).pk,
    }
