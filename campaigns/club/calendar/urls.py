from django.urls import path

from campaigns.club.calendar import api, feed
from campaigns.core.api.resources import resource

CALENDAR = "campaigns/<uuid:campaign_id>/calendar/"

PAGES = [
    path(f"{CALENDAR}renew/", feed.renew, name="renew_calendar"),
    path("calendar/<slug:calendar_code>.ics", feed.feed, name="calendar"),
]

API = [path(CALENDAR, resource(get=api.read_calendar_address, post=api.renew_calendar_address))]
