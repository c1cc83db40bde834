from django.urls import path

from campaigns.core.api.resources import resource
from campaigns.site.reference import api, views

GAME, CAMPAIGN = "games/<slug:key>/", "campaigns/<uuid:campaign_id>/"

PAGES = [
    path("reference/<slug:key>/", views.of_a_game, name="reference"),
    path(f"{CAMPAIGN}reference/", views.of_a_campaign, name="campaign_reference"),
]

API = [
    path(f"{GAME}weapons/", resource(get=api.list_weapons, public=True)),
    path(f"{GAME}reminders/", resource(get=api.list_reminders, public=True)),
    path(f"{GAME}catalogues/", resource(get=api.list_catalogues, public=True)),
    path(f"{CAMPAIGN}weapons/", resource(get=api.list_campaign_weapons, public=True)),
    path(f"{CAMPAIGN}reminders/", resource(get=api.list_campaign_reminders, public=True)),
    path(f"{CAMPAIGN}catalogues/", resource(get=api.list_campaign_catalogues, public=True)),
]
