from django.urls import path

from campaigns.club.plan import api, views
from campaigns.core.api.resources import resource

CAMPAIGN, EVENT = "campaigns/<uuid:campaign_id>/", "events/<uuid:event_id>/"

PAGES = [
    path(f"{CAMPAIGN}season/", views.season, name="season"),
    path(f"{CAMPAIGN}season/edit/", views.edit_season, name="edit_season"),
    path(f"{CAMPAIGN}events/new/", views.pin_event, name="pin_event"),
    path(EVENT, views.change_event, name="change_event"),
]

API = [
    path(f"{CAMPAIGN}season/", resource(get=api.read_season, post=api.edit_season)),
    path(f"{CAMPAIGN}events/", resource(get=api.list_events, post=api.pin_event)),
    path(EVENT, resource(put=api.change_event, delete=api.take_down_event)),
]
