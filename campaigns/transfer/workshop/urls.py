from django.urls import path

from campaigns.core.api.resources import resource
from campaigns.transfer.workshop import api, trial_views, views

CREW = "crews/<uuid:crew_id>/"

PAGES = [
    path("crews/", views.my_crews, name="my_crews"),
    path("crews/build/<slug:key>/", views.build, name="build_crew"),
    path("crews/import/<slug:key>/", views.import_crew, name="import_crew"),
    path("crews/try/", trial_views.try_builder, name="try_builder"),
    path("crews/keep/", trial_views.keep, name="keep_crew"),
    path(f"{CREW}rebuild/", views.rebuild, name="rebuild_crew"),
    path(f"{CREW}settings/", views.settings, name="crew_settings"),
    path(f"{CREW}delete/", views.delete, name="delete_crew"),
    path(f"{CREW}copy/", views.copy, name="copy_crew"),
    path(f"{CREW}career/", views.career, name="career"),
]

API = [
    path("crews/", resource(get=api.list_own_crews, post=api.start_own_crew)),
    path(f"{CREW}rebuild/", resource(post=api.rebuild_crew)),
    path(f"{CREW}sharing/", resource(put=api.share_crew)),
    path(f"{CREW}delete/", resource(post=api.delete_own_crew)),
    path(f"{CREW}copy/", resource(post=api.copy_crew)),
    path(f"{CREW}career/", resource(get=api.read_career, public=True)),
]
