from django.urls import path

from campaigns.club.gazette import api, views
from campaigns.core.api.resources import resource

ALL = "campaigns/<uuid:campaign_id>/gazettes/"
ONE = f"{ALL}<slug:edition>/"

PAGES = [
    path(ALL, views.latest, name="latest_gazette"),
    path(ONE, views.front_page, name="gazette"),
    path(f"{ONE}edit/", views.edit, name="edit_gazette"),
]

API = [
    path(ALL, resource(get=api.list_gazettes, public=True)),
    path(ONE, resource(get=api.read_gazette, patch=api.edit_gazette, public=True)),
]
