from django.urls import path

from campaigns.core.api.resources import resource
from campaigns.core.notices import api, views

CAMPAIGN = "campaigns/<uuid:campaign_id>/"
RETRY = f"{CAMPAIGN}deliveries/<int:delivery_id>/retry/"

PAGES = [
    path("notices/", views.notices, name="notices"),
    path("notices/read/", views.read_all, name="read_notices"),
    path("notices/<int:notice_id>/open/", views.open_notice, name="open_notice"),
    path(f"{CAMPAIGN}notices/", views.outbox, name="outbox"),
    path(f"{CAMPAIGN}webhook/remove/", views.remove_webhook, name="remove_webhook"),
    path(f"{CAMPAIGN}webhook/test/", views.send_test, name="test_webhook"),
    path(RETRY, views.retry, name="retry_delivery"),
]

API = [
    path("notices/", resource(get=api.list_notices)),
    path("notices/read/", resource(post=api.mark_notices_read)),
    path(
        "account/email/",
        resource(get=api.read_email, patch=api.change_email, delete=api.remove_email),
    ),
    path(
        f"{CAMPAIGN}webhook/",
        resource(get=api.read_webhook, put=api.set_webhook, delete=api.remove_webhook),
    ),
    path(f"{CAMPAIGN}webhook/test/", resource(post=api.send_test_post)),
    path(f"{CAMPAIGN}deliveries/", resource(get=api.list_deliveries)),
    path(RETRY, resource(post=api.retry_delivery)),
]
