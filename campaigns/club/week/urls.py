from django.urls import path

from campaigns.club.week import api, views
from campaigns.core.api.resources import resource

CAMPAIGN = "campaigns/<uuid:campaign_id>/"

PAGES = [
    path(f"{CAMPAIGN}week/", views.week, name="week"),
    path(f"{CAMPAIGN}week/nudge/", views.nudge, name="nudge"),
]

API = [
    path(f"{CAMPAIGN}week/", resource(get=api.read_week)),
    path(f"{CAMPAIGN}week/nudge/", resource(post=api.nudge_everyone)),
    path(f"{CAMPAIGN}cycles/<int:number>/nudge/", resource(post=api.nudge)),
]
