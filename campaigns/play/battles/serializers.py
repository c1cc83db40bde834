"""Battles and their reviews, as JSON."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.core.api.inputs import (
    Body,
    InCampaign,
    OneLine,
    ShortList,
    id_field,
    reason_field,
    text_of,
    version_field,
)
from campaigns.core.api.outputs import Pair, Shape, Value, page_url
from campaigns.models import Battle
from campaigns.play.battles.meetings import briefings
from campaigns.play.battles.selectors import Event, headline, review
from campaigns.play.crews.serializers import PanelSerializer
from campaigns.play.rounds.fixtures import EXTRA
from campaigns.sequences.serializers import RecordSerializer
from rules.engine.facts import Result
from rules.engine.game import MOST_SIDES

REVISION = "The report's revision when you read it."


class BattleNameSerializer(Shape):
    id = serializers.UUIDField()
    number = serializers.IntegerField()
    status = serializers.ChoiceField(Battle.Status.choices)
    url = page_url()


class StakeSerializer(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    title = serializers.CharField(help_text="Its own name.")


class BattleSideSerializer(Shape):
    crew = serializers.UUIDField(source="crew_id")
    name = serializers.CharField(source="crew.name")
    result = serializers.ChoiceField([result.value for result in Result])
    confirmed = serializers.BooleanField()
    finished = serializers.BooleanField()
    dispute = serializers.CharField(help_text="Why it disputes the result, or blank.")
    tallies = serializers.DictField(child=serializers.IntegerField())


class BattleSerializer(BattleNameSerializer):
    campaign = serializers.UUIDField(source="campaign_id")
    headline = serializers.SerializerMethodField()
    revision = serializers.IntegerField()
    cycle = serializers.IntegerField(source="cycle_number", allow_null=True)
    round = serializers.IntegerField(source="fixture.round.number", allow_null=True)
    fixture = serializers.IntegerField(
        source="fixture.pk", allow_null=True, help_text="The match of the schedule that it is."
    )
    carried = serializers.BooleanField(help_text="It does not hold up the ending cycle.")
    is_forfeit = serializers.BooleanField()
    result_only = serializers.BooleanField(source="is_result_only")
    phase = serializers.CharField()
    scenario = serializers.CharField()
    details = serializers.DictField(child=serializers.CharField())
    stake = StakeSerializer(allow_null=True)
    stake_winner = serializers.UUIDField(source="stake_winner_id", allow_null=True)
    stake_taker = serializers.UUIDField(source="stake_taker_id", allow_null=True)
    comment = serializers.CharField(help_text="Why the arbitrator returned it, or blank.")
    reported_at = serializers.DateTimeField()
    sides = BattleSideSerializer(many=True)

    def get_headline(self, battle: Battle) -> str:
        return headline(battle, list(battle.sides.all()))


class SideReviewSerializer(Shape):
    crew = serializers.UUIDField(source="side.crew_id")
    sequence = serializers.UUIDField(source="sequence.pk", allow_null=True)
    record = RecordSerializer(allow_null=True)
    readiness = RecordSerializer(allow_null=True, help_text="What it did before the battle.")


class ReviewSerializer(Shape):
    unusual = serializers.ListField(child=serializers.CharField(), help_text="Look here first.")
    sides = SideReviewSerializer(many=True)
    events = Value(list[Event])


class BriefingSerializer(Pair):
    crew = serializers.UUIDField()
    sheet = PanelSerializer()


class BattleDetailSerializer(BattleSerializer):
    briefings = serializers.SerializerMethodField(help_text="Each side's, while it is set up.")
    review = serializers.SerializerMethodField()

    @extend_schema_field(BriefingSerializer(many=True))
    def get_briefings(self, battle: Battle) -> Any:
        sheets = briefings(battle, list(battle.sides.all()))
        return BriefingSerializer(sheets.items(), many=True).data

    @extend_schema_field(ReviewSerializer)
    def get_review(self, battle: Battle) -> Any:
        return ReviewSerializer(review(battle)).data


def crews_field(**options: Any) -> ShortList:
    return ShortList(child=InCampaign("crews"), max_length=MOST_SIDES, **options)


def details_field() -> serializers.DictField:
    help_text = "An answer to each of the game's `questions`."
    return serializers.DictField(child=OneLine(max_length=80), default=dict, help_text=help_text)


def stake_winner_field() -> InCampaign:
    help_text = "Who has the stake, where several share the win or a non-player is to take it."
    return InCampaign("crews", allow_null=True, default=None, help_text=help_text)


class MatchBody(Body):
    """Which match of the schedule a battle is. With neither field, the one that is due."""

    fixture = id_field(allow_null=True, default=None, help_text="The id of its match.")
    is_extra = serializers.BooleanField(default=False, help_text="It is outside the schedule.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        fixture, is_extra = attrs.pop("fixture"), attrs.pop("is_extra")
        if fixture and is_extra:
            raise serializers.ValidationError({"is_extra": "An extra battle has no fixture."})
        return attrs | {"match": EXTRA if is_extra else fixture}


class SetUpBody(MatchBody):
    id = serializers.UUIDField(required=False, help_text="Choose one, and a retry files nothing.")
    crews = crews_field()
    details = details_field()


class ReportBody(SetUpBody):
    winners = crews_field(help_text="Empty for a draw.")
    stake = InCampaign("holdings", allow_null=True, default=None)
    stake_winner = stake_winner_field()
    scenario = text_of(Battle, "scenario", allow_blank=True, default="")
    is_forfeit = serializers.BooleanField(default=False, help_text="Nobody then has a sequence.")
    waiver = reason_field(
        default="", allow_blank=True, help_text="Why an arbitrator allows a barred stake."
    )
    result_only = serializers.BooleanField(
        default=False, help_text="For arbitrators: it counts at once, and touches no roster."
    )
    cycle = serializers.IntegerField(
        min_value=1,
        max_value=9999,
        allow_null=True,
        default=None,
        help_text="With `result_only`, the cycle that it was played in.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["cycle"] and not attrs["result_only"]:
            raise serializers.ValidationError({"cycle": "Only a bare result is given its cycle."})
        return super().validate(attrs)


class ResultBody(Body):
    revision = version_field(REVISION)
    winners = crews_field(help_text="Empty for a draw.")
    stake = InCampaign("holdings", allow_null=True)
    stake_winner = stake_winner_field()
    scenario = text_of(Battle, "scenario", allow_blank=True)
    details = details_field()
    reason = reason_field()


class ConfirmationBody(Body):
    crew = InCampaign("crews")


class DisputeBody(ConfirmationBody):
    reason = reason_field()


class ApprovalBody(Body):
    revision = version_field(REVISION, required=False)


class ReturnBody(ApprovalBody):
    comment = reason_field()
