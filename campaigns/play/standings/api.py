"""The standings and the feed."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, actor_in
from campaigns.core.api.inputs import Body, OneLine, ShortList, body
from campaigns.core.api.outputs import Shape, Value
from campaigns.core.api.pagination import lists, page
from campaigns.models import Campaign
from campaigns.play.standings import measures, services
from campaigns.play.standings.factions import FactionRow, by_faction, champions
from campaigns.play.standings.posting import as_text
from campaigns.play.standings.regions import contests
from campaigns.play.standings.table import Leaders, Row, standings
from campaigns.play.standings.teams import TeamRow, by_team
from rules.engine.facts import Result
from rules.engine.game import Measure


class StandingSerializer(Shape):
    """Each of the table's `columns` is here too, under its key."""

    crew = serializers.UUIDField(source="crew.pk")
    name = serializers.CharField(source="crew.name")
    url = serializers.CharField(source="crew.get_absolute_url", help_text="The roster page.")
    player = serializers.CharField(source="crew.player")
    place = serializers.IntegerField()
    played = serializers.IntegerField(read_only=True)
    won = serializers.IntegerField(read_only=True)
    drawn = serializers.IntegerField(read_only=True)
    lost = serializers.IntegerField(read_only=True)
    form = serializers.ListField(
        child=serializers.ChoiceField([result.value for result in Result]),
        help_text="The latest results, oldest first.",
    )
    pending = serializers.BooleanField(help_text="It has a report that does not count yet.")

    def to_representation(self, instance: Row) -> dict[str, Any]:
        columns = (*measures.RECORD, *self.context["columns"])
        figures = {column.key: instance.figures[column.key] for column in columns}
        return super().to_representation(instance) | figures


class AwardSerializer(Shape):
    name = serializers.CharField(source="award.name")
    text = serializers.CharField(source="award.text")
    measure = serializers.CharField(source="measure.key", help_text="The column that decides it.")
    figure = serializers.IntegerField()
    leaders = serializers.SerializerMethodField()

    def get_leaders(self, award: Leaders) -> list[UUID]:
        return [row.crew.pk for row in award.rows]


class ClaimSerializer(Shape):
    crew = serializers.UUIDField(source="crew.pk")
    hold = serializers.IntegerField()
    is_home = serializers.BooleanField()


class ContestSerializer(Shape):
    name = serializers.CharField(source="region.name")
    claims = ClaimSerializer(many=True, help_text="Strongest first.")


class FactionStandingSerializer(Shape):
    name = serializers.CharField()
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    crews = serializers.SerializerMethodField()

    def get_crews(self, faction: FactionRow) -> list[UUID]:
        return [row.crew.pk for row in faction.rows]


class TeamStandingSerializer(Shape):
    id = serializers.IntegerField(source="team.pk")
    name = serializers.CharField(source="team.name")
    place = serializers.IntegerField()
    crews = serializers.SerializerMethodField()
    figures = serializers.SerializerMethodField(help_text="By the keys of the table's `columns`.")

    def get_crews(self, team: TeamRow) -> list[UUID]:
        return [row.crew.pk for row in team.rows]

    def get_figures(self, team: TeamRow) -> dict[str, int]:
        return {column.key: team.figures[column.key] for column in self.context["columns"]}


class RunSideSerializer(Shape):
    crew = serializers.UUIDField(source="crew.pk")
    won = serializers.IntegerField()
    points = serializers.IntegerField()


class RunSerializer(Shape):
    sides = RunSideSerializer(many=True)
    played = serializers.IntegerField()
    length = serializers.IntegerField()
    winner = serializers.UUIDField(source="winner.pk", allow_null=True)


class StandingsSerializer(Shape):
    series = RunSerializer(many=True, help_text="Runs of games between two crews, latest first.")
    regions = ContestSerializer(many=True, help_text="For a game with a board of them.")
    rows = StandingSerializer(many=True)
    factions = FactionStandingSerializer(many=True, help_text="For a game with Special rounds.")
    teams = TeamStandingSerializer(many=True)
    text = serializers.CharField(help_text="The table as plain text, for any chat.")
    finale_winners = serializers.ListField(child=serializers.UUIDField())
    columns = Value(tuple[Measure, ...])
    awards = AwardSerializer(many=True)
    tie_break = serializers.CharField()


class LayoutSerializer(Shape):
    columns = serializers.ListField(child=serializers.CharField())
    ranking = serializers.ListField(child=serializers.CharField())
    win_points = serializers.IntegerField()
    draw_points = serializers.IntegerField()
    tie_break = serializers.CharField()
    measures = Value(tuple[Measure, ...], help_text="All that can be shown or ranked by.")


class LayoutBody(Body):
    columns = ShortList(
        child=OneLine(max_length=60),
        max_length=measures.MOST_COLUMNS,
        required=False,
        help_text="Measures' keys. Empty gives the game's own.",
    )
    ranking = ShortList(
        child=OneLine(max_length=60),
        max_length=measures.MOST_RANKS,
        required=False,
        help_text="The same, in order. `-lost` puts the lowest first.",
    )
    win_points = serializers.IntegerField(
        min_value=1,
        max_value=measures.MOST_POINTS,
        required=False,
        help_text="Kept while `league_points` is a column or in the ranking.",
    )
    draw_points = serializers.IntegerField(
        min_value=0, max_value=measures.MOST_POINTS, required=False
    )

    def validate_columns(self, keys: list[str]) -> tuple[str, ...]:
        return tuple(keys)

    validate_ranking = validate_columns


class StorySerializer(Shape):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    text = serializers.CharField()
    crew = serializers.UUIDField(source="crew_id", allow_null=True)
    battle = serializers.UUIDField(source="battle_id", allow_null=True)
    url = serializers.CharField(help_text="The path of a web page about it, or blank.")


@extend_schema(responses=StandingsSerializer)
def read_standings(request: Request, campaign_id: UUID) -> Response:
    """The table and who leads each award, from approved reports only."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    table = standings(campaign)
    shown = vars(table) | {
        "regions": contests(campaign.game.scoring.map, table.rows),
        "factions": by_faction(campaign, table),
        "teams": by_team(table),
        "text": as_text(campaign, table),
        "finale_winners": [row.crew.pk for row in champions(campaign, table)],
    }
    return Response(StandingsSerializer(shown, context={"columns": table.columns}).data)


@extend_schema(responses=LayoutSerializer)
def read_layout(request: Request, campaign_id: UUID) -> Response:
    """The standings' columns and tie-breaks, and the measures to choose them from."""
    return _layout(actor_in(request.user, campaign_id, Need.VIEW).campaign)


@extend_schema(request=LayoutBody, responses=LayoutSerializer)
def choose_layout(request: Request, campaign_id: UUID) -> Response:
    """Change the standings' columns, tie-breaks or league points."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    given = body(LayoutBody, request)
    services.choose_layout(actor, replace(measures.layout_of(actor.campaign), **given))
    return _layout(actor.campaign)


@lists(StorySerializer)
def list_stories(request: Request, campaign_id: UUID) -> Response:
    """What has happened, newest first."""
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    return page(request, actor.campaign.feed.all(), StorySerializer)


def _layout(campaign: Campaign) -> Response:
    shown = vars(measures.layout_of(campaign)) | {
        "tie_break": measures.tie_break(campaign),
        "measures": tuple(measures.measures_in(campaign).values()),
    }
    return Response(LayoutSerializer(shown).data)
