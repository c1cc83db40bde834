from django.urls import path

from campaigns.core.api.resources import resource
from campaigns.play.map import api, views

MAP = "campaigns/<uuid:campaign_id>/map/"

PAGES = [
    path(MAP, views.map_page, name="map"),
    path(f"{MAP}regions/<slug:region>/", views.region_page, name="region"),
    path(f"{MAP}draw/", views.draw, name="draw_map"),
    path(f"{MAP}rule/", views.set_adjoining, name="map_rule"),
    path(f"{MAP}edit/", views.editor, name="edit_map"),
    path(f"{MAP}edit/<slug:region>/", views.edit_region, name="edit_region"),
]

API = [
    path(MAP, resource(get=api.read_map, post=api.draw_map, patch=api.set_map_rule, public=True)),
    path(f"{MAP}regions/<slug:region>/", resource(patch=api.edit_map_region)),
    path(f"{MAP}changes/", resource(get=api.list_map_changes, public=True)),
]
