from django.urls import path

from campaigns.site.showing import hall, previews

CAMPAIGN = "campaigns/<uuid:campaign_id>/"

PAGES = [
    path(f"{CAMPAIGN}hall/", hall.hall, name="hall"),
    path(f"{CAMPAIGN}standings/preview.jpg", previews.standings, name="standings_preview"),
    path(f"{CAMPAIGN}map/preview.jpg", previews.map_, name="map_preview"),
    path(
        f"{CAMPAIGN}gazettes/<slug:edition>/preview.jpg", previews.gazette, name="gazette_preview"
    ),
    path("battles/<uuid:battle_id>/preview.jpg", previews.battle, name="battle_preview"),
    path("crews/<uuid:crew_id>/preview.jpg", previews.crew, name="crew_preview"),
    path("fighters/<uuid:fighter_id>/preview.jpg", previews.fighter, name="fighter_preview"),
]
