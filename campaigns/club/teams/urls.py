from django.urls import path

from campaigns.club.teams import api, views
from campaigns.core.api.resources import resource

TEAMS, TEAM = "campaigns/<uuid:campaign_id>/teams/", "teams/<int:team_id>/"

PAGES = [path(TEAMS, views.teams, name="teams"), path(TEAM, views.team_page, name="team")]

API = [
    path(TEAMS, resource(get=api.list_teams, post=api.form_team, public=True)),
    path(TEAM, resource(put=api.change_team, delete=api.disband_team)),
]
