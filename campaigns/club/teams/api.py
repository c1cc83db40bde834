"""Teams. Their table is in the standings."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.teams import services
from campaigns.core.access import Need, actor_in, row_for
from campaigns.core.api.inputs import (
    Body,
    InCampaign,
    ShortList,
    body,
    text_of,
)
from campaigns.core.api.outputs import CrewNameSerializer, Shape
from campaigns.core.api.pagination import lists, page
from campaigns.models import Team

MOST_MEMBERS = 200


class TeamBody(Body):
    name = text_of(Team, "name")
    crews = ShortList(child=InCampaign("crews"), max_length=MOST_MEMBERS)


class TeamSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    crews = CrewNameSerializer(many=True)


@lists(TeamSerializer)
def list_teams(request: Request, campaign_id: UUID) -> Response:
    """A campaign's teams, oldest first."""
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    return page(request, actor.campaign.teams.prefetch_related("crews"), TeamSerializer)


@extend_schema(request=TeamBody, responses={201: TeamSerializer})
def form_team(request: Request, campaign_id: UUID) -> Response:
    """Put crews in a new team."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    team = services.save(actor, **body(TeamBody, request, actor.campaign))
    return Response(TeamSerializer(team).data, status=201)


@extend_schema(request=TeamBody, responses=TeamSerializer)
def change_team(request: Request, team_id: int) -> Response:
    """Set a team's name and members."""
    actor, team = row_for(request.user, Team, team_id, Need.ARBITRATE)
    services.save(actor, team=team, **body(TeamBody, request, actor.campaign))
    return Response(TeamSerializer(team).data)


@extend_schema(responses={204: None})
def disband_team(request: Request, team_id: int) -> Response:
    """Remove a team. Its crews keep their results."""
    services.disband(*row_for(request.user, Team, team_id, Need.ARBITRATE))
    return Response(status=204)
