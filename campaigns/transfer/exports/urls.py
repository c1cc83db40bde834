from django.urls import path

from campaigns.core.api.resources import resource
from campaigns.transfer.exports import api, views
from campaigns.transfer.printing import views as printing
from campaigns.transfer.spreadsheets import views as spreadsheets

CAMPAIGN, CREW = "campaigns/<uuid:campaign_id>/", "crews/<uuid:crew_id>/"

PAGES = [
    path("campaigns/import/", views.import_campaign, name="import_campaign"),
    path(f"{CAMPAIGN}downloads/", views.downloads, name="downloads"),
    path(f"{CAMPAIGN}export/", views.export_campaign, name="export_campaign"),
    path(f"{CAMPAIGN}standings.csv", spreadsheets.standings, name="standings_csv"),
    path(f"{CAMPAIGN}battles.csv", spreadsheets.battles, name="battles_csv"),
    path(f"{CAMPAIGN}rosters.csv", spreadsheets.rosters, name="rosters_csv"),
    path(f"{CAMPAIGN}slip/", printing.blank_slip, name="blank_slip"),
    path(f"{CREW}print/", printing.roster, name="print_roster"),
    path(f"{CREW}print/cards/", printing.cards, name="print_cards"),
    path(f"{CREW}print/slip/", printing.slip, name="print_slip"),
]

API = [
    path("campaigns/import/", resource(post=api.import_campaign)),
    path(f"{CAMPAIGN}export/", resource(get=api.export_campaign)),
]
