from tests.pages.routes.roles import (
    ANYONE,
    ARBITRATOR,
    FOUGHT,
    MEMBERS,
    OFFICIALS,
    OWNER,
    PLAYERS,
    VIEWERS,
)

OPPONENT = FOUGHT - {"player"}
ROUTES = {
    "desk": {"get": OFFICIALS},
    "approve_many": {"post": OFFICIALS},
    "policy": {"get": OFFICIALS, "post": OFFICIALS},
    "grant": {"get": OFFICIALS, "post": OFFICIALS},
    "void": {"get": OFFICIALS, "post": OFFICIALS},
    "amend": {"get": OFFICIALS, "post": OFFICIALS},
    "undo_entry": {"get": OFFICIALS, "post": OFFICIALS},
    "go_on_without": {"get": OFFICIALS, "post": OFFICIALS},
    "spend_allowance": {"post": OWNER},
    "allow": {"post": OFFICIALS},
    "ask_to_allow": {"post": OWNER},
    "hand_over": {"get": ARBITRATOR, "post": ARBITRATOR},
    "challenges": {"get": VIEWERS},
    "issue_challenge": {"get": PLAYERS, "post": PLAYERS},
    "pass_challenge": {"post": OWNER},
    "challenge": {"get": VIEWERS},
    "accept_challenge": {"post": OPPONENT},
    "decline_challenge": {"post": OPPONENT},
    "withdraw_challenge": {"post": OWNER},
    "time_challenge": {"post": FOUGHT},
    "roll_challenge": {"post": FOUGHT},
    "void_forfeit": {"get": OFFICIALS, "post": OFFICIALS},
    "renew_calendar": {"post": MEMBERS},
    "calendar": {"get": ANYONE},
}


def arguments(club):
    vipers, harpies = club.gangs
    return {
        "entry_id": vipers.entries.first().pk,
        "challenge_id": club.campaign.challenges.create(challenger=vipers, challenged=harpies).pk,
        "calendar_code": club.campaign.members.first().calendar_code,
    }
