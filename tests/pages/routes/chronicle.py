from campaigns.club.posts.services import post_announcement
from tests.pages.routes.roles import ARBITRATOR, OFFICIALS, OWNER, VIEWERS

ROUTES = {
    "history": {"get": VIEWERS},
    "past_roster": {"get": VIEWERS},
    "standings_layout": {"get": OFFICIALS, "post": OFFICIALS},
    "announcements": {"get": VIEWERS},
    "announcement": {"get": VIEWERS},
    "announce": {"get": OFFICIALS, "post": OFFICIALS},
    "edit_announcement": {"get": OFFICIALS, "post": OFFICIALS},
    "delete_announcement": {"post": OFFICIALS},
    "tell_tale": {"get": OWNER, "post": OWNER},
    "remove_tale": {"post": OWNER},
    "end_campaign": {"get": OFFICIALS, "post": OFFICIALS},
    "reopen_campaign": {"post": OFFICIALS},
    "next_season": {"get": ARBITRATOR, "post": ARBITRATOR},
    "awards": {"get": VIEWERS},
    "chronicle": {"get": VIEWERS},
    "booklet": {"get": VIEWERS},
}


def arguments(club):
    return {"announcement_id": post_announcement(club.arbitrator, "Club night", "Friday").pk}
