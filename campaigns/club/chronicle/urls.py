from django.urls import path

from campaigns.club.chronicle import api, views
from campaigns.club.history import api as history_api
from campaigns.club.history import views as history
from campaigns.club.posts import api as posts_api
from campaigns.club.posts import views as posts
from campaigns.club.seasons import api as seasons_api
from campaigns.club.seasons import views as seasons
from campaigns.core.api.resources import resource
from campaigns.play.standings import api as standings_api
from campaigns.play.standings import views as standings

CAMPAIGN = "campaigns/<uuid:campaign_id>/"
ANNOUNCEMENT = f"{CAMPAIGN}announcements/<int:announcement_id>/"
PAST = "crews/<uuid:crew_id>/past/"
TALES = "battles/<uuid:battle_id>/stories/"
TALE = f"{TALES}<uuid:crew_id>/"

PAGES = [
    path(f"{CAMPAIGN}history/", history.history, name="history"),
    path(PAST, history.past_roster, name="past_roster"),
    path(f"{CAMPAIGN}standings/layout/", standings.layout, name="standings_layout"),
    path(f"{CAMPAIGN}announcements/", posts.announcements, name="announcements"),
    path(f"{CAMPAIGN}announcements/new/", posts.announce, name="announce"),
    path(ANNOUNCEMENT, posts.announcement, name="announcement"),
    path(f"{ANNOUNCEMENT}edit/", posts.edit_announcement, name="edit_announcement"),
    path(f"{ANNOUNCEMENT}delete/", posts.delete_announcement, name="delete_announcement"),
    path(TALE, posts.tell_tale, name="tell_tale"),
    path(f"{TALE}remove/", posts.remove_tale, name="remove_tale"),
    path(f"{CAMPAIGN}end/", seasons.end, name="end_campaign"),
    path(f"{CAMPAIGN}reopen/", seasons.reopen, name="reopen_campaign"),
    path(f"{CAMPAIGN}next-season/", seasons.next_season, name="next_season"),
    path(f"{CAMPAIGN}awards/", views.awards_page, name="awards"),
    path(f"{CAMPAIGN}leaderboards/", views.heroes, name="leaderboards"),
    path(f"{CAMPAIGN}memorial/", views.memorial, name="memorial"),
    path(f"{CAMPAIGN}chronicle/", views.chronicle, name="chronicle"),
    path(f"{CAMPAIGN}chronicle/booklet/", views.booklet, name="booklet"),
]

API = [
    path(f"{CAMPAIGN}history/", resource(get=history_api.list_campaign_history, public=True)),
    path(PAST, resource(get=history_api.list_moments, public=True)),
    path(f"{PAST}<slug:moment>/", resource(get=history_api.read_past_roster, public=True)),
    path(
        f"{CAMPAIGN}standings/layout/",
        resource(get=standings_api.read_layout, patch=standings_api.choose_layout, public=True),
    ),
    path(
        f"{CAMPAIGN}announcements/",
        resource(get=posts_api.list_announcements, post=posts_api.post_announcement, public=True),
    ),
    path(
        ANNOUNCEMENT,
        resource(put=posts_api.edit_announcement, delete=posts_api.delete_announcement),
    ),
    path(TALES, resource(get=posts_api.list_battle_stories, public=True)),
    path(TALE, resource(put=posts_api.tell_battle_story, delete=posts_api.remove_battle_story)),
    path(
        f"{CAMPAIGN}end/", resource(get=seasons_api.preview_ending, post=seasons_api.end_campaign)
    ),
    path(f"{CAMPAIGN}reopen/", resource(post=seasons_api.reopen_campaign)),
    path(f"{CAMPAIGN}next-season/", resource(post=seasons_api.start_next_season)),
    path(f"{CAMPAIGN}awards/", resource(get=api.read_awards, public=True)),
    path(f"{CAMPAIGN}leaderboards/", resource(get=api.list_leaderboards, public=True)),
    path(f"{CAMPAIGN}memorial/", resource(get=api.list_deaths, public=True)),
    path(f"{CAMPAIGN}chronicle/", resource(get=api.list_chapters, public=True)),
]
