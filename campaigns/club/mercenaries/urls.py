from django.urls import path

from campaigns.club.mercenaries import api, views
from campaigns.core.api.resources import resource

MERCENARIES = "crews/<uuid:crew_id>/mercenaries/"

PAGES = [path(MERCENARIES, views.hire, name="hire_mercenary")]

API = [path(MERCENARIES, resource(post=api.hire_mercenary))]
