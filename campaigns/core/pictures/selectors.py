from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.models import Campaign, Picture
from rosters.models import Crew
from web.prepared import prepared


@dataclass(frozen=True)
class Album:
    """A crew's banner, and its fighters' photos by their ids."""

    banner: Picture | None
    photos: dict[str, Picture]


def album_of(crew: Crew) -> Album:
    found = {str(each.fighter_id or ""): each for each in _own_pictures(crew)}
    return Album(found.pop("", None), found)


@prepared
def _own_pictures(crew: Crew) -> QuerySet[Picture]:
    return Picture.objects.filter(crew=crew, side=None)


def banner_of(campaign: Campaign) -> Picture | None:
    return campaign.pictures.filter(kind=Picture.Kind.BANNER, crew=None).first()


def gallery_of(campaign: Campaign) -> QuerySet[Picture]:
    """Newest first, with what their descriptions name."""
    return campaign.pictures.select_related("crew", "fighter", "side__battle__campaign").reverse()
