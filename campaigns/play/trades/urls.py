from django.urls import path

from campaigns.core.api.resources import resource
from campaigns.play.trades import api, views

TRADES, TRADE = "campaigns/<uuid:campaign_id>/trades/", "trades/<uuid:trade_id>/"

PAGES = [
    path(TRADES, views.trade_list, name="trades"),
    path(f"{TRADES}new/", views.propose, name="propose_trade"),
    path(TRADE, views.trade_page, name="trade"),
    path(f"{TRADE}accept/", views.accept, name="accept_trade"),
    path(f"{TRADE}decline/", views.call_off, name="decline_trade"),
]

API = [
    path(TRADES, resource(get=api.list_trades, post=api.propose_trade, public=True)),
    path(TRADE, resource(get=api.read_trade, public=True)),
    path(f"{TRADE}accept/", resource(post=api.accept_trade)),
    path(f"{TRADE}decline/", resource(post=api.decline_trade)),
]
