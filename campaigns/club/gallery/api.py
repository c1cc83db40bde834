"""Pictures, lore and private notes."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.posts.access import own_side
from campaigns.club.posts.services import illustrate
from campaigns.core.access import Actor, Need, actor_in, crew_for, fighter_for, picture_for
from campaigns.core.api.inputs import Base64, Body, Text, body
from campaigns.core.api.outputs import Shape, page_url
from campaigns.core.api.pagination import lists, page
from campaigns.core.api.parsing import ObjectParser
from campaigns.core.pictures import services
from campaigns.core.pictures.selectors import gallery_of
from campaigns.core.pictures.services import Kind, Subject
from campaigns.models import Lore, Picture
from campaigns.play.crews import keepsakes
from campaigns.play.map import services as maps
from rosters.models import Crew, Fighter
from web.limits import limits_of
from web.photos import FOCUS, MB, MOST_MB


class PictureParser(ObjectParser):
    """Has room for the largest picture in base 64."""

    most_bytes = MOST_MB * MB * 7 // 5


class PictureBody(Body):
    file = Base64(help_text=f"A JPEG, PNG, WebP or HEIC of up to {MOST_MB} MB, in base 64.")


class CroppedBody(PictureBody):
    focus = serializers.ChoiceField(list(FOCUS), default="middle", help_text="What a crop keeps.")


class PictureSerializer(Shape):
    id = serializers.UUIDField()
    url = page_url()
    small_url = serializers.CharField()
    kind = serializers.ChoiceField(Kind.choices)
    description = serializers.CharField(source="*")
    crew = serializers.UUIDField(source="crew_id", allow_null=True)
    fighter = serializers.UUIDField(source="fighter_id", allow_null=True)
    battle = serializers.UUIDField(source="side.battle_id", allow_null=True)
    width = serializers.IntegerField()
    height = serializers.IntegerField()


class LoreBody(Body):
    lore = Text(required=False, allow_blank=True, **limits_of(Lore, "text"))
    notes = Text(required=False, allow_blank=True, **limits_of(Lore, "text"))


class LoreSerializer(Shape):
    lore = serializers.CharField(help_text="Markdown.")
    notes = serializers.CharField(help_text="Its player's alone.")


adds_cropped = extend_schema(request=CroppedBody, responses={201: PictureSerializer})
adds_whole = extend_schema(request=PictureBody, responses={201: PictureSerializer})


@lists(PictureSerializer)
def list_pictures(request: Request, campaign_id: UUID) -> Response:
    """A campaign's pictures, newest first."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return page(request, gallery_of(campaign), PictureSerializer)


@lists(PictureSerializer)
def list_crew_pictures(request: Request, crew_id: UUID) -> Response:
    """A crew's banner, photos and battle pictures, newest first."""
    actor, crew = crew_for(request.user, crew_id, Need.VIEW)
    return page(request, gallery_of(actor.campaign).filter(crew=crew), PictureSerializer)


@adds_cropped
def set_photo(request: Request, fighter_id: UUID) -> Response:
    """Give a fighter a photo, in place of any other."""
    actor, fighter = fighter_for(request.user, fighter_id, Need.PLAY)
    return _cropped(request, actor, Subject(Kind.PHOTO, fighter.crew, fighter))


@adds_cropped
def set_crew_banner(request: Request, crew_id: UUID) -> Response:
    """Give a crew a banner, in place of any other."""
    actor, crew = crew_for(request.user, crew_id, Need.PLAY, in_workshop=True)
    return _cropped(request, actor, Subject(Kind.BANNER, crew))


@adds_cropped
def set_campaign_banner(request: Request, campaign_id: UUID) -> Response:
    """Give a campaign a banner, in place of any other."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    return _cropped(request, actor, Subject(Kind.BANNER))


@adds_whole
def set_map_picture(request: Request, campaign_id: UUID) -> Response:
    """Draw the map over a picture of the club's own."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    return _made(maps.lay_picture(actor, _sent(PictureBody, request)["file"]))


@adds_whole
def add_story_picture(request: Request, battle_id: UUID, crew_id: UUID) -> Response:
    """Add a picture to a side's story of a battle."""
    actor, side = own_side(request.user, battle_id, crew_id)
    return _made(illustrate(actor, side, _sent(PictureBody, request)["file"]))


@extend_schema(responses={204: None})
def remove_picture(request: Request, picture_id: UUID) -> Response:
    """Remove a picture of your own crew's, or any if you arbitrate."""
    services.remove(*picture_for(request.user, picture_id, Need.PLAY))
    return Response(status=204)


@extend_schema(responses=LoreSerializer)
def read_crew_lore(request: Request, crew_id: UUID) -> Response:
    """A crew's lore, and your own notes if it is yours."""
    return _lore(*crew_for(request.user, crew_id, Need.VIEW), None)


@extend_schema(request=LoreBody, responses=LoreSerializer)
def write_crew_lore(request: Request, crew_id: UUID) -> Response:
    """Change a crew's lore, or your notes on it. No text removes them."""
    actor, crew = crew_for(request.user, crew_id, Need.PLAY, in_workshop=True)
    keepsakes.write(actor, crew, None, **body(LoreBody, request))
    return _lore(actor, crew, None)


@extend_schema(responses=LoreSerializer)
def read_fighter_lore(request: Request, fighter_id: UUID) -> Response:
    """A fighter's lore, and your own notes if they are yours."""
    actor, fighter = fighter_for(request.user, fighter_id, Need.VIEW)
    return _lore(actor, fighter.crew, fighter)


@extend_schema(request=LoreBody, responses=LoreSerializer)
def write_fighter_lore(request: Request, fighter_id: UUID) -> Response:
    """Change a fighter's lore, or your notes on them. No text removes them."""
    actor, fighter = fighter_for(request.user, fighter_id, Need.PLAY)
    keepsakes.write(actor, fighter.crew, fighter, **body(LoreBody, request))
    return _lore(actor, fighter.crew, fighter)


def _sent(shape: type[Body], request: Request) -> dict[str, Any]:
    request.parsers = [PictureParser()]
    return body(shape, request)


def _cropped(request: Request, actor: Actor, subject: Subject) -> Response:
    sent = _sent(CroppedBody, request)
    return _made(services.add(actor, subject, sent["file"], sent["focus"]))


def _made(picture: Picture) -> Response:
    return Response(PictureSerializer(picture).data, status=201)


def _lore(actor: Actor, crew: Crew, fighter: Fighter | None) -> Response:
    return Response(LoreSerializer(keepsakes.written_of(actor, crew, fighter)).data)
