from django.urls import path

from campaigns.club.nights import api, views
from campaigns.core.api.resources import resource

NIGHTS, NIGHT = "campaigns/<uuid:campaign_id>/nights/", "nights/<uuid:night_id>/"

PAGES = [
    path(NIGHTS, views.night_list, name="nights"),
    path(f"{NIGHTS}new/", views.arrange, name="arrange_night"),
    path(NIGHT, views.night_page, name="night"),
    path(f"{NIGHT}change/", views.change, name="change_night"),
    path(f"{NIGHT}attend/", views.attend, name="attend"),
    path(f"{NIGHT}pair/", views.pair, name="pair_night"),
    path(f"{NIGHT}fit-in/", views.fit_in, name="fit_in"),
    path(f"{NIGHT}tables/", views.set_tables, name="set_tables"),
]

API = [
    path(NIGHTS, resource(get=api.list_nights, post=api.arrange_night)),
    path(NIGHT, resource(get=api.read_night, patch=api.move_night, delete=api.call_off_night)),
    path(f"{NIGHT}attendance/", resource(put=api.set_attendance)),
    path(f"{NIGHT}pair/", resource(post=api.pair_night)),
    path(f"{NIGHT}fit-in/", resource(post=api.fit_in)),
    path(f"{NIGHT}tables/", resource(put=api.set_tables)),
]
