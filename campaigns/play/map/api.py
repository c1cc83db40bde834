"""A campaign's map."""

from uuid import UUID

from django.http import Http404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, actor_in
from campaigns.core.api.inputs import Body, OneLine, ShortList, body, text_of
from campaigns.core.api.outputs import Shape
from campaigns.core.api.pagination import lists, page
from campaigns.models import Campaign, Region
from campaigns.play.map import details, services
from campaigns.play.map.layout import MOST_REGIONS
from campaigns.play.map.selectors import Plot, atlas_of
from web.limits import limits_of


class DrawBody(Body):
    seed = serializers.IntegerField(required=False, **limits_of(Campaign, "map_seed"))


class MapRuleBody(Body):
    stakes_adjoin = serializers.BooleanField(help_text="A challenge is for a neighbouring region.")


class RegionBody(Body):
    name = text_of(Region, "title", required=False)
    x = serializers.IntegerField(required=False, **limits_of(Region, "x"))
    y = serializers.IntegerField(required=False, **limits_of(Region, "y"))
    neighbours = ShortList(child=OneLine(max_length=8), max_length=MOST_REGIONS, required=False)
    relink = serializers.BooleanField(default=False, help_text="To whatever it then touches.")


class MapRegionSerializer(Shape):
    key = serializers.CharField(source="region.key")
    name = serializers.CharField(source="region.name")
    type = serializers.CharField(source="region.type")
    rule = serializers.SerializerMethodField()
    holding = serializers.UUIDField(source="region.holding_id", allow_null=True)
    holder = serializers.UUIDField(source="holder.pk", allow_null=True)
    is_staked = serializers.BooleanField()
    neighbours = serializers.ListField(source="region.neighbours", child=serializers.CharField())
    x = serializers.IntegerField(source="region.x", help_text="The map is 1,000 wide.")
    y = serializers.IntegerField(source="region.y")
    outline = serializers.ListField(
        source="region.outline", child=serializers.ListField(child=serializers.IntegerField())
    )

    def get_rule(self, plot: Plot) -> str:
        plot.region.campaign = self.context["campaign"]
        return details.rule_of(plot)


class MapSerializer(Shape):
    url = serializers.CharField()
    seed = serializers.IntegerField(allow_null=True)
    height = serializers.IntegerField()
    stakes_adjoin = serializers.BooleanField()
    picture = serializers.CharField(allow_null=True, help_text="The address of the club's own.")
    regions = MapRegionSerializer(many=True, help_text="None until it is drawn.")


class MapChangeSerializer(Shape):
    at = serializers.DateTimeField(source="move.at")
    region = serializers.CharField(source="plot.region.key")
    holder = serializers.UUIDField(source="move.to", allow_null=True)
    was = serializers.UUIDField(source="move.was", allow_null=True)
    battle = serializers.UUIDField(source="move.battle.pk", allow_null=True)
    text = serializers.CharField(source="*")


@extend_schema(responses=MapSerializer)
def read_map(request: Request, campaign_id: UUID) -> Response:
    """The regions, and who holds each."""
    return _shown(actor_in(request.user, campaign_id, Need.VIEW).campaign)


@extend_schema(request=DrawBody, responses={201: MapSerializer})
def draw_map(request: Request, campaign_id: UUID) -> Response:
    """Generate the map afresh. Regions keep their names."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.draw(actor, **body(DrawBody, request))
    return _shown(actor.campaign, status=201)


@extend_schema(request=MapRuleBody, responses=MapSerializer)
def set_map_rule(request: Request, campaign_id: UUID) -> Response:
    """Switch the house rule of neighbouring regions."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.set_adjoining(actor, **body(MapRuleBody, request))
    return _shown(actor.campaign)


@extend_schema(request=RegionBody, responses=MapSerializer)
def edit_map_region(request: Request, campaign_id: UUID, region: str) -> Response:
    """Rename, move or link a region."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    if region not in atlas_of(actor.campaign).by_key:
        raise Http404
    services.edit(actor, region, services.Edit(**body(RegionBody, request)))
    return _shown(actor.campaign)


@lists(MapChangeSerializer)
def list_map_changes(request: Request, campaign_id: UUID) -> Response:
    """Each time that a region changed hands, oldest first."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return page(request, atlas_of(campaign).changes, MapChangeSerializer)


def _shown(campaign: Campaign, status: int = 200) -> Response:
    atlas = atlas_of(campaign)
    shown = {
        "url": reverse("map", args=[campaign.pk]),
        "seed": campaign.map_seed,
        "height": campaign.map_height,
        "stakes_adjoin": campaign.stakes_adjoin,
        "picture": atlas.picture and atlas.picture.get_absolute_url(),
        "regions": atlas.plots,
    }
    return Response(MapSerializer(shown, context={"campaign": campaign}).data, status=status)
