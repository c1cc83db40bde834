from django.urls import path

from campaigns.club.gallery import api, views
from campaigns.core.api.resources import resource

CAMPAIGN, CREW = "campaigns/<uuid:campaign_id>/", "crews/<uuid:crew_id>/"
FIGHTER, PICTURE = "fighters/<uuid:fighter_id>/", "pictures/<uuid:picture_id>/"
STORY = "battles/<uuid:battle_id>/stories/<uuid:crew_id>/pictures/"

PAGES = [
    path(f"{CAMPAIGN}pictures/", views.gallery, name="gallery"),
    path(f"{CAMPAIGN}banner/", views.banner, name="campaign_banner"),
    path(f"{CAMPAIGN}map/picture/", views.map_picture, name="map_picture"),
    path(f"{CREW}lore/", views.crew_lore, name="crew_lore"),
    path(f"{FIGHTER}lore/", views.fighter_lore, name="fighter_lore"),
    path(STORY, views.story_picture, name="story_picture"),
    path(f"{PICTURE}large.webp", views.picture, name="picture"),
    path(f"{PICTURE}small.webp", views.picture, {"small": True}, name="small_picture"),
    path(f"{PICTURE}remove/", views.remove, name="remove_picture"),
]

API = [
    path(f"{CAMPAIGN}pictures/", resource(get=api.list_pictures, public=True)),
    path(f"{CAMPAIGN}banner/", resource(post=api.set_campaign_banner)),
    path(f"{CAMPAIGN}map/picture/", resource(post=api.set_map_picture)),
    path(f"{CREW}pictures/", resource(get=api.list_crew_pictures, public=True)),
    path(f"{CREW}banner/", resource(post=api.set_crew_banner)),
    path(f"{CREW}lore/", resource(get=api.read_crew_lore, patch=api.write_crew_lore, public=True)),
    path(f"{FIGHTER}photo/", resource(post=api.set_photo)),
    path(
        f"{FIGHTER}lore/",
        resource(get=api.read_fighter_lore, patch=api.write_fighter_lore, public=True),
    ),
    path(STORY, resource(post=api.add_story_picture)),
    path(PICTURE, resource(delete=api.remove_picture)),
]
