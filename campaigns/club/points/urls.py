from django.urls import path

from campaigns.club.points import api, views
from campaigns.core.api.resources import resource

CAMPAIGN, POINTS = "campaigns/<uuid:campaign_id>/", "points/<uuid:points_id>/"

PAGES = [
    path(f"{CAMPAIGN}points/", views.point_list, name="points"),
    path(f"{CAMPAIGN}points/columns/", views.columns, name="own_columns"),
    path(f"{CAMPAIGN}points/award/", views.award, name="award_points"),
    path(f"{POINTS}take-back/", views.take_back, name="take_back_points"),
]

API = [
    path(
        f"{CAMPAIGN}columns/",
        resource(get=api.list_own_columns, post=api.add_own_column, public=True),
    ),
    path(
        f"{CAMPAIGN}columns/<slug:column>/",
        resource(put=api.rename_own_column, delete=api.remove_own_column),
    ),
    path(f"{CAMPAIGN}points/", resource(get=api.list_points, post=api.award_points, public=True)),
    path(POINTS, resource(delete=api.take_back_points)),
]
