"""A campaign's history, and its rosters as they stood."""

from typing import Any
from uuid import UUID

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.history import past
from campaigns.club.history.events import Filters, History
from campaigns.club.history.kinds import Kind
from campaigns.core.access import Need, actor_in, crew_for
from campaigns.core.api.inputs import OneLine, query
from campaigns.core.api.outputs import ChangeSerializer, Shape
from campaigns.core.api.pagination import lists, page
from campaigns.play.crews.serializers import CardSerializer, PanelSerializer, TotalSerializer
from rules.engine.refusal import Refusal


class FilterQuery(serializers.Serializer[Any]):
    crew = serializers.UUIDField(required=False)
    person = OneLine(max_length=150, required=False, help_text="A username.")
    kind = serializers.ChoiceField(Kind.choices, required=False)
    cycle = serializers.IntegerField(min_value=1, required=False)
    since = serializers.DateField(required=False, help_text="In the campaign's time zone.")
    until = serializers.DateField(required=False, help_text="This day is included.")


class HistoryEventSerializer(Shape):
    at = serializers.DateTimeField()
    kind = serializers.ChoiceField(Kind.choices)
    by = serializers.CharField(help_text="Blank for a line of the feed.")
    text = serializers.CharField()
    crew = serializers.UUIDField(source="crew_id", allow_null=True)
    battle = serializers.UUIDField(source="battle_id", allow_null=True)
    entry = serializers.IntegerField(source="entry_id", allow_null=True, help_text="In the ledger.")
    lines = ChangeSerializer(many=True)
    url = serializers.CharField(help_text="The path of a web page about it, or blank.")


class MomentSerializer(Shape):
    key = serializers.CharField(help_text="Such as battle-3 or cycle-2.")
    name = serializers.CharField()
    summary = serializers.CharField()
    is_own = serializers.BooleanField(help_text="False for a battle between other crews.")


class CaveatSerializer(Shape):
    battle = serializers.UUIDField(source="battle.pk")
    text = serializers.SerializerMethodField()

    def get_text(self, caveat: past.Caveat) -> str:
        return f"{caveat.battle} {caveat.text}"


class SheetSerializer(Shape):
    status = serializers.CharField()
    sums = serializers.DictField(child=TotalSerializer())
    cards = CardSerializer(many=True, help_text="All who had joined: see each one's `status`.")
    panels = PanelSerializer(many=True)


class PastRosterSerializer(Shape):
    moment = MomentSerializer()
    at = serializers.DateTimeField()
    roster = SheetSerializer(source="sheet", allow_null=True, help_text="Null before its founding.")
    caveats = CaveatSerializer(many=True, help_text="Reports since corrected or voided.")


@lists(HistoryEventSerializer, FilterQuery)
def list_campaign_history(request: Request, campaign_id: UUID) -> Response:
    """Who did what, newest first: the ledger, the battles' logs and the feed."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    asked = query(FilterQuery, request)
    if "crew" in asked:
        asked["crew"] = campaign.crews.filter(pk=asked["crew"]).first()
        if asked["crew"] is None:
            raise Refusal("That is not one of this campaign's crews.", field="crew")
    return page(request, History(campaign, Filters(**asked)), HistoryEventSerializer)


@lists(MomentSerializer)
def list_moments(request: Request, crew_id: UUID) -> Response:
    """The moments at which a roster can be read: closed cycles, then battles."""
    _, crew = crew_for(request.user, crew_id, Need.VIEW)
    return page(request, past.moments(crew), MomentSerializer)


@extend_schema(responses=PastRosterSerializer)
def read_past_roster(request: Request, crew_id: UUID, moment: str) -> Response:
    """A roster as it stood at one of its moments."""
    _, crew = crew_for(request.user, crew_id, Need.VIEW)
    found = next((each for each in past.moments(crew) if each.key == moment), None)
    if found is None:
        raise Http404
    return Response(PastRosterSerializer(past.as_it_stood(crew, found)).data)
