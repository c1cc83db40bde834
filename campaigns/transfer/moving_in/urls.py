from django.urls import path

from campaigns.core.api.resources import resource
from campaigns.transfer.moving_in import api, views

MOVE_IN, RESULTS = "campaigns/move-in/", "campaigns/<uuid:campaign_id>/results/"

PAGES = [
    path(MOVE_IN, views.move_in, name="move_in"),
    path(RESULTS, views.past_results, name="past_results"),
]

API = [path(MOVE_IN, resource(post=api.move_in)), path(RESULTS, resource(post=api.enter_results))]
