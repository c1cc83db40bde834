from django.urls import path

from campaigns.core.api.resources import resource
from campaigns.play.live import api, views

ALL, ONE = "campaigns/<uuid:campaign_id>/live-battles/", "live-battles/<uuid:live_id>/"

PAGES = [
    path(f"{ALL}new/", views.start, name="start_live"),
    path(ONE, views.live_page, name="live"),
    path(f"{ONE}roll/", views.roll, name="roll_live"),
    path(f"{ONE}picks/", views.pick, name="pick_live"),
    path(f"{ONE}standing/", views.standing, name="live_standing"),
    path(f"{ONE}events/", views.record, name="record_live"),
    path(f"{ONE}finish/", views.finish, name="finish_live"),
    path(f"{ONE}call-off/", views.call_off, name="call_off_live"),
]

API = [
    path(ALL, resource(get=api.list_live_battles, post=api.start_live_battle, public=True)),
    path(ONE, resource(get=api.read_live_battle, public=True)),
    path(f"{ONE}roll/", resource(post=api.roll_live_scenario)),
    path(f"{ONE}picks/", resource(post=api.pick_for_live_battle)),
    path(f"{ONE}events/", resource(post=api.record_live_event)),
    path(f"{ONE}finish/", resource(post=api.finish_live_battle)),
    path(f"{ONE}call-off/", resource(post=api.call_off_live_battle)),
    path("crews/<uuid:crew_id>/takedowns/", resource(get=api.list_takedowns, public=True)),
]
