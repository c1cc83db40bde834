from django.urls import path

from campaigns.club.people import api as people_api
from campaigns.club.people import deletion_views
from campaigns.club.people import views as people
from campaigns.core.api.resources import resource
from campaigns.corrections import api as corrections_api
from campaigns.corrections import views as corrections
from campaigns.site.desk import api, views

CAMPAIGN, BATTLE = "campaigns/<uuid:campaign_id>/", "battles/<uuid:battle_id>/"
CHALLENGE, ENTRY = "challenges/<uuid:challenge_id>/", "entries/<int:entry_id>/"
TRADE, BOUNTY = "trades/<uuid:trade_id>/", "bounties/<uuid:bounty_id>/"

PAGES = [
    path(f"{CAMPAIGN}desk/", views.desk, name="desk"),
    path(f"{CAMPAIGN}desk/approve/", views.approve_many, name="approve_many"),
    path(f"{CAMPAIGN}desk/policy/", views.policy, name="policy"),
    path(f"{CAMPAIGN}desk/grant/", corrections.grant, name="grant"),
    path(f"{CAMPAIGN}leave/", people.leave, name="leave_campaign"),
    path(f"{CAMPAIGN}delete/", deletion_views.delete_campaign, name="delete_campaign"),
    path(f"{BATTLE}void/", corrections.void, name="void"),
    path(f"{BATTLE}amend/", corrections.amend, name="amend"),
    path(f"{ENTRY}undo/", corrections.undo, name="undo_entry"),
    path(f"{CHALLENGE}void/", corrections.void_forfeit, name="void_forfeit"),
    path(f"{TRADE}void/", corrections.void_trade, name="void_trade"),
    path(f"{BOUNTY}void/", corrections.void_bounty, name="void_bounty"),
]

API = [
    path(f"{CAMPAIGN}desk/", resource(get=api.list_desk)),
    path("sequences/<uuid:sequence_id>/ask/", resource(post=api.ask_to_allow)),
    path(f"{CAMPAIGN}queue/", resource(get=api.list_queue, post=api.approve_reports)),
    path(f"{CAMPAIGN}policy/", resource(get=api.read_policy, patch=api.change_policy)),
    path(
        f"{CAMPAIGN}leave/",
        resource(get=people_api.preview_leaving, post=people_api.leave_campaign),
    ),
    path(f"{CAMPAIGN}delete/", resource(post=people_api.delete_campaign)),
    path("members/<int:member_id>/preview/", resource(get=people_api.preview_change)),
    path("crews/<uuid:crew_id>/withdraw/preview/", resource(get=people_api.preview_withdrawal)),
    path(f"{CAMPAIGN}grants/", resource(post=corrections_api.make_grant)),
    path(f"{BATTLE}void/", resource(post=corrections_api.void_report)),
    path(f"{BATTLE}amend/", resource(post=corrections_api.amend_report)),
    path(
        f"{ENTRY}undo/", resource(get=corrections_api.list_deeds, post=corrections_api.undo_deeds)
    ),
    path(f"{CHALLENGE}void/", resource(post=corrections_api.void_forfeit)),
    path(f"{TRADE}void/", resource(post=corrections_api.void_trade)),
    path(f"{BOUNTY}void/", resource(post=corrections_api.void_bounty)),
]
