from django.urls import path

from campaigns.core.api.resources import resource
from campaigns.transfer.imports import api, views

CAMPAIGN, CREW = "campaigns/<uuid:campaign_id>/", "crews/<uuid:crew_id>/"

PAGES = [
    path(f"{CAMPAIGN}found/import/", views.roster, name="import_roster"),
    path(f"{CAMPAIGN}rules/catalogue/", views.catalogue, name="import_catalogue"),
    path(f"{CREW}roster.json", views.export, name="export_roster"),
]

API = [
    path(f"{CAMPAIGN}imports/roster/", resource(post=api.import_roster)),
    path(f"{CAMPAIGN}imports/roster/preview/", resource(post=api.preview_roster)),
    path(f"{CAMPAIGN}imports/catalogue/", resource(post=api.import_catalogue)),
    path(f"{CAMPAIGN}imports/catalogue/preview/", resource(post=api.preview_catalogue)),
    path(f"{CREW}export/", resource(get=api.export_roster, public=True)),
]
