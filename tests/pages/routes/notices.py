from tests.pages.routes.roles import OFFICIALS, SIGNED_IN

ROUTES = {
    "notices": {"get": SIGNED_IN},
    "read_notices": {"post": SIGNED_IN},
    "open_notice": {"post": {"player"}},
    "outbox": {"get": OFFICIALS, "post": OFFICIALS},
    "remove_webhook": {"post": OFFICIALS},
    "test_webhook": {"post": OFFICIALS},
    "retry_delivery": {"post": OFFICIALS},
}


def arguments(club):
    return {
        "notice_id": club.campaign.notices.create(user=club.gangs[0].owner, text="Hello").pk,
        "delivery_id": club.campaign.deliveries.create(channel="chat", status="failed").pk,
    }
