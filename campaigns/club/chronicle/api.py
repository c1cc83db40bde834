"""A campaign's awards, and its story."""

from functools import partial
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.chronicle.awards import Awards, awards
from campaigns.club.chronicle.chapters import chapters, contents
from campaigns.club.chronicle.fallen import deaths_in
from campaigns.club.chronicle.leaderboards import leaderboards
from campaigns.club.posts.api import TaleSerializer
from campaigns.core.access import Need, actor_in
from campaigns.core.api.outputs import CrewNameSerializer, Shape
from campaigns.core.api.pagination import lists, page
from campaigns.play.standings.api import AwardSerializer


class HonourSerializer(Shape):
    name = serializers.CharField()
    text = serializers.CharField()
    figure = serializers.IntegerField()
    crews = CrewNameSerializer(many=True)


class AwardsSerializer(Shape):
    champions = serializers.SerializerMethodField()
    by_finale = serializers.BooleanField(help_text="If not, the champions top the standings.")
    awards = AwardSerializer(source="table.awards", many=True, help_text="The game's own.")
    honours = HonourSerializer(many=True, help_text="Ours, not the rulebook's.")
    pending = serializers.BooleanField(
        source="table.is_provisional", help_text="Some report does not count yet."
    )

    def get_champions(self, won: Awards) -> list[UUID]:
        return [row.crew.pk for row in won.champions]


class BattleAccountSerializer(Shape):
    battle = serializers.UUIDField(source="battle.pk")
    headline = serializers.CharField()
    news = serializers.ListField(child=serializers.CharField())
    stories = TaleSerializer(source="tales", many=True)


class ChapterSerializer(Shape):
    title = serializers.CharField()
    battles = BattleAccountSerializer(source="accounts", many=True)
    news = serializers.ListField(child=serializers.CharField(), help_text="Away from the table.")


class NamedFighterSerializer(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    profile = serializers.CharField()
    crew = serializers.UUIDField(source="crew_id")


class FighterPlaceSerializer(Shape):
    place = serializers.IntegerField()
    fighter = NamedFighterSerializer()
    figure = serializers.IntegerField()


class LeaderboardSerializer(Shape):
    title = serializers.CharField()
    measure = serializers.CharField(source="label")
    places = FighterPlaceSerializer(many=True)


class DeathSerializer(Shape):
    fighter = NamedFighterSerializer()
    at = serializers.DateTimeField(allow_null=True)
    cause = serializers.CharField()
    battle = serializers.UUIDField(source="battle.pk", allow_null=True)
    cycle = serializers.IntegerField(allow_null=True, help_text="If it came as a cycle ended.")
    felled_by = serializers.UUIDField(source="felled_by.id", allow_null=True)


@lists(LeaderboardSerializer)
def list_leaderboards(request: Request, campaign_id: UUID) -> Response:
    """The fighters who lead in each thing."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return page(request, leaderboards(campaign), LeaderboardSerializer)


@lists(DeathSerializer)
def list_deaths(request: Request, campaign_id: UUID) -> Response:
    """The memorial wall, latest first."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return page(request, deaths_in(campaign), DeathSerializer)


@extend_schema(responses=AwardsSerializer)
def read_awards(request: Request, campaign_id: UUID) -> Response:
    """The champions and every award, as they would be if the campaign ended now."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return Response(AwardsSerializer(awards(campaign)).data)


@lists(ChapterSerializer)
def list_chapters(request: Request, campaign_id: UUID) -> Response:
    """The season as a story, from its beginning."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return page(request, contents(campaign), ChapterSerializer, read=partial(chapters, campaign))
