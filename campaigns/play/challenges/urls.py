from django.urls import path

from campaigns.core.api.resources import resource
from campaigns.play.challenges import api, views

CAMPAIGN, CHALLENGE = "campaigns/<uuid:campaign_id>/", "challenges/<uuid:challenge_id>/"

PAGES = [
    path(f"{CAMPAIGN}challenges/", views.challenge_list, name="challenges"),
    path(f"{CAMPAIGN}challenges/new/", views.issue, name="issue_challenge"),
    path("crews/<uuid:crew_id>/pass/", views.pass_turn, name="pass_challenge"),
    path(CHALLENGE, views.challenge_page, name="challenge"),
    path(f"{CHALLENGE}accept/", views.accept, name="accept_challenge"),
    path(f"{CHALLENGE}decline/", views.decline, name="decline_challenge"),
    path(f"{CHALLENGE}withdraw/", views.withdraw, name="withdraw_challenge"),
    path(f"{CHALLENGE}time/", views.set_time, name="time_challenge"),
    path(f"{CHALLENGE}roll/", views.roll, name="roll_challenge"),
]

API = [
    path(
        f"{CAMPAIGN}challenges/",
        resource(get=api.list_challenges, post=api.issue_challenge, public=True),
    ),
    path(f"{CAMPAIGN}challenges/order/", resource(get=api.list_challenge_order, public=True)),
    path("crews/<uuid:crew_id>/pass/", resource(post=api.pass_challenge)),
    path(CHALLENGE, resource(get=api.read_challenge, patch=api.set_challenge_time, public=True)),
    path(f"{CHALLENGE}accept/", resource(post=api.accept_challenge)),
    path(f"{CHALLENGE}decline/", resource(post=api.decline_challenge)),
    path(f"{CHALLENGE}withdraw/", resource(post=api.withdraw_challenge)),
    path(f"{CHALLENGE}roll/", resource(post=api.roll_scenario)),
]
