"""Live battles, as JSON. The page sends its events in the same shape."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.core.api.inputs import (
    Body,
    InCampaign,
    OneLine,
    ShortList,
    Uuid,
    once_field,
    reason_field,
    text_of,
)
from campaigns.core.api.outputs import CrewNameSerializer, Shape, Value, page_url
from campaigns.models import Battle, LiveBattle
from campaigns.play.battles.serializers import (
    MatchBody,
    StakeSerializer,
    crews_field,
    details_field,
    stake_winner_field,
)
from campaigns.play.challenges.api import ScenarioLineSerializer
from campaigns.play.live.selectors import Standing
from campaigns.play.live.takedowns import Named
from rules.engine.game import MOST_SIDES
from rules.engine.live import Force, Muster
from rules.site.live_events import LATEST_CLOCK, MOST_NTH, MOST_ROUNDS, EventKind
from rules.site.mustering import Picks

MOST_IDS = 200


@extend_schema_field(OpenApiTypes.UUID)
class Id(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> str:
        return str(Uuid().to_internal_value(data))


class Several(ShortList):
    def to_internal_value(self, data: Any) -> Any:
        return tuple(super().to_internal_value(data))


class LiveStartBody(MatchBody):
    id = once_field()
    crews = crews_field(help_text="The first attacks, unless they have a challenge.")
    teams = ShortList(child=crews_field(), max_length=MOST_SIDES, default=list, help_text="Allies.")
    stake = InCampaign(
        "holdings", allow_null=True, required=False, help_text="By default, their challenge's."
    )
    waiver = reason_field(default="", allow_blank=True, help_text="Why an arbitrator allows it.")
    details = details_field()
    fielded = serializers.DictField(
        child=Several(child=Id(), max_length=MOST_IDS),
        default=dict,
        help_text="Fighters' ids by their crew's. With it, play begins at once.",
    )


class PicksBody(Body):
    crew = InCampaign("crews")
    fighters = Several(child=Id(), max_length=MOST_IDS, default=list)
    sets = serializers.DictField(
        child=OneLine(max_length=80), default=dict, help_text="By fighter."
    )
    tactics = Several(child=OneLine(max_length=200), max_length=MOST_IDS, default=list)
    spares = serializers.BooleanField(default=False, help_text="Keep out of the draw who may be.")


class LiveEventBody(Body):
    id = Id(help_text="Choose one, and a retry adds nothing.")
    kind = serializers.ChoiceField([kind.value for kind in EventKind])
    target = Id(required=False, help_text="A model, or for a mark or a deed a crew.")
    by = Id(required=False, allow_null=True, help_text="For a takedown or a down. Null is nobody.")
    key = OneLine(required=False, max_length=200, help_text="One of the target's trackers.")
    value = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=MOST_NTH,
        help_text="A mark's value; the round; or which deed or down it is, by default the next.",
    )
    round = serializers.IntegerField(required=False, min_value=1, max_value=MOST_ROUNDS)
    clock = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=LATEST_CLOCK,
        help_text="Of marks, the highest stands.",
    )
    undoes = Several(child=Id(), max_length=MOST_IDS, required=False, help_text="A line's `ids`.")
    faces = Several(
        child=serializers.IntegerField(),
        max_length=9,
        required=False,
        help_text="Or the app rolls.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in attrs.items() if value not in (None, ())}


class LiveFinishBody(Body):
    winners = crews_field(help_text="Empty for a draw. Allies share a win.")
    stake = InCampaign("holdings", allow_null=True, required=False, help_text="If it has changed.")
    stake_winner = stake_winner_field()
    scenario = text_of(Battle, "scenario", allow_blank=True, required=False)
    details = details_field()


class LiveFinishedSerializer(Shape):
    battle = serializers.UUIDField(source="pk")
    url = page_url()


class LiveNameSerializer(Shape):
    id = serializers.UUIDField()
    url = page_url()
    status = serializers.ChoiceField(LiveBattle.Status.choices)
    crews = CrewNameSerializer(many=True)
    stake = StakeSerializer(allow_null=True)
    battle = serializers.UUIDField(source="battle_id", allow_null=True)


class LiveBriefingSerializer(Shape):
    crew = serializers.UUIDField()
    team = serializers.IntegerField()
    is_ready = serializers.BooleanField()
    lines = serializers.ListField(child=serializers.CharField())
    muster = Value(Muster)
    picks = Value(Picks, allow_null=True, help_text="Only for its own player.")


class LiveSerializer(LiveNameSerializer):
    scenario = ScenarioLineSerializer(many=True)
    briefings = LiveBriefingSerializer(many=True, help_text="Until play begins.")
    forces = Value(list[Force], help_text="Once play begins.")
    standing = Value(Standing)


class TakedownSerializer(Shape):
    battle = serializers.UUIDField(source="battle.pk")
    by = Value(Named)
    target = Value(Named)
