from django.urls import path

from campaigns.core.api.resources import resource
from campaigns.play.bounties import api, views

BOUNTIES, BOUNTY = "campaigns/<uuid:campaign_id>/bounties/", "bounties/<uuid:bounty_id>/"

PAGES = [
    path(BOUNTIES, views.bounty_list, name="bounties"),
    path(f"{BOUNTIES}new/", views.place, name="place_bounty"),
    path(f"{BOUNTY}withdraw/", views.withdraw, name="withdraw_bounty"),
    path(f"{BOUNTY}claim/", views.claim, name="claim_bounty"),
]

API = [
    path(BOUNTIES, resource(get=api.list_bounties, post=api.place_bounty, public=True)),
    path(BOUNTY, resource(delete=api.withdraw_bounty)),
    path(f"{BOUNTY}claim/", resource(post=api.claim_bounty, delete=api.drop_bounty_claim)),
]
