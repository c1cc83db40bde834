"""Announcements, and each side's story of a battle."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.posts import services
from campaigns.club.posts.access import announcement_for, own_side
from campaigns.core.access import Need, actor_in, battle_for
from campaigns.core.api.inputs import Body, Text, body, text_of
from campaigns.core.api.outputs import Shape, page_url
from campaigns.core.api.pagination import lists, page
from campaigns.models.post import Announcement, Tale
from web.limits import longest


class PostSerializer(Shape):
    text = serializers.CharField(help_text="Markdown, as it was written.")
    html = serializers.CharField(help_text="The text as HTML that is safe to show.")
    by = serializers.CharField(source="by.username", allow_null=True)
    at = serializers.DateTimeField()
    edited_at = serializers.DateTimeField(allow_null=True)


class AnnouncementSerializer(PostSerializer):
    id = serializers.IntegerField()
    title = serializers.CharField()
    url = page_url()


class TaleSerializer(PostSerializer):
    crew = serializers.UUIDField(source="side.crew_id")


class PostBody(Body):
    text = Text(
        max_length=longest(Announcement, "text"), help_text="Markdown, with no images or HTML."
    )


class AnnouncementBody(PostBody):
    title = text_of(Announcement, "title")


@lists(AnnouncementSerializer)
def list_announcements(request: Request, campaign_id: UUID) -> Response:
    """A campaign's announcements, newest first."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return page(request, campaign.announcements.select_related("by"), AnnouncementSerializer)


@extend_schema(request=AnnouncementBody, responses={201: AnnouncementSerializer})
def post_announcement(request: Request, campaign_id: UUID) -> Response:
    """Announce something to every member."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    posted = services.post_announcement(actor, **body(AnnouncementBody, request))
    return Response(AnnouncementSerializer(posted).data, status=201)


@extend_schema(request=AnnouncementBody, responses=AnnouncementSerializer)
def edit_announcement(request: Request, campaign_id: UUID, announcement_id: int) -> Response:
    """Rewrite an announcement. Nobody is told again."""
    actor, post = announcement_for(request.user, campaign_id, announcement_id, Need.ARBITRATE)
    services.edit_announcement(actor, post, **body(AnnouncementBody, request))
    return Response(AnnouncementSerializer(post).data)


@extend_schema(responses={204: None})
def delete_announcement(request: Request, campaign_id: UUID, announcement_id: int) -> Response:
    """Delete an announcement, and its line in the feed."""
    services.delete_announcement(
        *announcement_for(request.user, campaign_id, announcement_id, Need.ARBITRATE)
    )
    return Response(status=204)


@lists(TaleSerializer)
def list_battle_stories(request: Request, battle_id: UUID) -> Response:
    """The stories that a battle's sides have told."""
    _, battle = battle_for(request.user, battle_id, Need.VIEW)
    tales = Tale.objects.filter(side__battle=battle).select_related("by", "side")
    return page(request, tales, TaleSerializer)


@extend_schema(request=PostBody, responses=TaleSerializer)
def tell_battle_story(request: Request, battle_id: UUID, crew_id: UUID) -> Response:
    """Write a side's story of a battle, or rewrite it."""
    actor, side = own_side(request.user, battle_id, crew_id)
    tale = services.tell_tale(actor, side.battle, side.crew, body(PostBody, request)["text"])
    return Response(TaleSerializer(tale).data)


@extend_schema(responses={204: None})
def remove_battle_story(request: Request, battle_id: UUID, crew_id: UUID) -> Response:
    """Remove a side's story of a battle."""
    actor, side = own_side(request.user, battle_id, crew_id)
    services.remove_tale(actor, side.battle, side.crew)
    return Response(status=204)
