"""The gazette."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.gazette import services
from campaigns.club.gazette.editions import EDITORIAL, Edition, edition_of, editions_of
from campaigns.core.access import Need, actor_in
from campaigns.core.api.inputs import Body, OneLine, ShortList, Text, body, text_of
from campaigns.core.api.outputs import Shape, page_url
from campaigns.core.api.pagination import lists, page
from campaigns.models import Rewrite
from web.limits import limits_of


class RewriteBody(Body):
    story = OneLine(**limits_of(Rewrite, "story"), help_text="Its `key`.")
    headline = text_of(Rewrite, "headline", default="", allow_blank=True)
    text = Text(default="", allow_blank=True, **limits_of(Rewrite, "text"))
    is_cut = serializers.BooleanField(default=False)


class EditionBody(Body):
    editorial = Text(required=False, allow_blank=True, **limits_of(Rewrite, "text"))
    stories = ShortList(child=RewriteBody(), max_length=200, default=list)


class EditionNameSerializer(Shape):
    key = serializers.CharField(source="period.key")
    url = page_url()
    title = serializers.CharField(source="period.title")
    headline = serializers.CharField()
    is_final = serializers.BooleanField(help_text="Its cycle, round or week is over.")


class GazetteStorySerializer(Shape):
    key = serializers.CharField()
    headline = serializers.CharField()
    text = serializers.CharField()
    url = serializers.CharField()


class EditionSerializer(EditionNameSerializer):
    stories = GazetteStorySerializer(many=True, help_text="The first leads.")
    cut = serializers.SerializerMethodField(help_text="The keys of those that are left out.")
    editorial = serializers.SerializerMethodField(help_text="Markdown.")
    briefs = serializers.ListField(child=serializers.CharField())
    next_up = serializers.ListField(child=serializers.CharField())
    picture = serializers.CharField(source="picture.get_absolute_url", allow_null=True)

    def get_cut(self, edition: Edition) -> list[str]:
        return [key for key, rewrite in edition.rewrites.items() if rewrite.is_cut]

    def get_editorial(self, edition: Edition) -> str:
        return edition.rewrites.get(EDITORIAL, Rewrite()).text


@lists(EditionNameSerializer)
def list_gazettes(request: Request, campaign_id: UUID) -> Response:
    """The editions, newest first."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return page(request, editions_of(campaign), EditionNameSerializer)


@extend_schema(responses=EditionSerializer)
def read_gazette(request: Request, campaign_id: UUID, edition: str) -> Response:
    """One front page."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return Response(EditionSerializer(edition_of(campaign, edition)).data)


@extend_schema(request=EditionBody, responses=EditionSerializer)
def edit_gazette(request: Request, campaign_id: UUID, edition: str) -> Response:
    """Write its editorial, or reword or cut stories. One sent with no words is put back."""
    actor, given = actor_in(request.user, campaign_id, Need.ARBITRATE), body(EditionBody, request)
    edits = [services.Edit(**each) for each in given["stories"]]
    if "editorial" in given:
        edits.append(services.Edit(EDITORIAL, text=given["editorial"]))
    services.edit(actor, edition, edits)
    return Response(EditionSerializer(edition_of(actor.campaign, edition)).data)
