"""Crews, their cards and their holdings, as JSON."""

from typing import Any

from rest_framework import serializers

from accounts.models import User
from campaigns.core.api.inputs import (
    Body,
    InCampaign,
    OneLine,
    reason_field,
    text_of,
    version_field,
)
from campaigns.core.api.outputs import (
    AmountSerializer,
    ChangeSerializer,
    CrewNameSerializer,
    Pair,
    Shape,
    Value,
    page_url,
)
from rosters.models import COLOURS, Crew, Holding
from rules.engine.armoury import Reminder, Weapon
from rules.engine.cards import Progress, StatCell
from rules.engine.crew import CrewStatus
from rules.engine.prompts import DealForm


def _figures(**options: Any) -> serializers.DictField:
    return serializers.DictField(child=serializers.IntegerField(), **options)


class CrewSerializer(Shape):
    id = serializers.UUIDField()
    campaign = serializers.UUIDField(source="campaign_id")
    name = serializers.CharField()
    url = page_url()
    faction = serializers.CharField()
    colour = serializers.IntegerField()
    status = serializers.ChoiceField([status.value for status in CrewStatus])
    player = serializers.CharField(help_text="A username, or a guest's name.")
    is_guest = serializers.BooleanField(source="is_guests")
    non_player = serializers.BooleanField(source="is_non_player")
    team = serializers.IntegerField(source="team_id", allow_null=True)
    claim_code = serializers.SerializerMethodField(help_text="A guest's, for arbitrators only.")
    predecessor = serializers.UUIDField(source="predecessor_id", allow_null=True)
    version = serializers.IntegerField()
    totals = _figures(help_text="As they are now, pending reports included.")

    def get_claim_code(self, crew: Crew) -> str | None:
        return crew.claim_code if self.context["actor"].arbitrates and crew.is_guests else None


class TotalSerializer(Shape):
    name = serializers.CharField(source="label")
    value = serializers.IntegerField()
    parts = AmountSerializer(many=True)


class PanelEntrySerializer(Pair):
    name = serializers.CharField()
    remark = serializers.CharField()


class PanelSerializer(Shape):
    title = serializers.CharField()
    entries = PanelEntrySerializer(many=True)


class CardSerializer(Shape):
    id = serializers.UUIDField(help_text="Empty on a card that is only on offer.")
    name = serializers.CharField()
    profile = serializers.CharField()
    tags = serializers.ListField(child=serializers.CharField())
    status = serializers.CharField()
    badges = serializers.ListField(child=serializers.CharField())
    stats = Value(tuple[StatCell, ...])
    progress = Value(Progress, allow_null=True)
    panels = PanelSerializer(many=True)
    weapons = Value(tuple[Weapon, ...])
    reminders = Value(tuple[Reminder, ...])
    value = TotalSerializer()


class RosterSerializer(Shape):
    pending = serializers.BooleanField(help_text="It has a report that is not yet approved.")
    sequence = serializers.UUIDField(allow_null=True, help_text="Its open sequence, if any.")
    sums = serializers.DictField(child=TotalSerializer(), help_text="What makes up each total.")
    cards = CardSerializer(many=True, help_text="All who ever joined: see each one's `status`.")
    panels = PanelSerializer(many=True)


class CrewDetailSerializer(CrewSerializer, RosterSerializer):
    def to_representation(self, instance: tuple[Crew, dict[str, Any]]) -> dict[str, Any]:
        crew, roster = instance
        return {**CrewSerializer(crew, context=self.context).data, **RosterSerializer(roster).data}


class RivalrySerializer(Shape):
    crew = CrewNameSerializer()
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()


class StyleBody(Body):
    name = text_of(Crew, "name", required=False)
    colour = serializers.IntegerField(min_value=0, max_value=len(COLOURS) - 1, required=False)


class FoundingBody(StyleBody):
    name = text_of(Crew, "name")
    predecessor = InCampaign("crews", required=False, help_text="The retired crew it follows.")
    faction = text_of(Crew, "faction", help_text="The key of one of the game's factions.")
    player = text_of(User, "username", required=False, help_text="Found it for this member.")
    guest_name = text_of(Crew, "guest_name", required=False, help_text="Found it for this guest.")
    non_player = serializers.BooleanField(default=False, help_text="Found it for nobody.")

    def validate_player(self, username: str) -> User:
        members = User.objects.filter(memberships__campaign=self.context["campaign"])
        if user := members.filter(username=username).first():
            return user
        raise serializers.ValidationError("That person is not a player in this campaign.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "player" in attrs and "guest_name" in attrs:
            raise serializers.ValidationError({"guest_name": "Name a player or a guest, not both."})
        if "player" in attrs and attrs["non_player"]:
            raise serializers.ValidationError({"non_player": "A non-player has no player."})
        return attrs


class OpponentBody(Body):
    name = text_of(Crew, "name")


class HistoryQuery(serializers.Serializer[Any]):
    fighter = serializers.UUIDField(required=False, help_text="Only what concerns this fighter.")


class EntrySerializer(Shape):
    id = serializers.IntegerField(source="entry.pk")
    at = serializers.DateTimeField(source="entry.at")
    by = serializers.CharField(source="entry.by.username", allow_null=True)
    reason = serializers.CharField(source="entry.reason")
    lines = ChangeSerializer(many=True)
    totals_before = _figures(source="entry.totals_before")
    totals_after = _figures(source="entry.totals_after")


class AdjustmentsSerializer(Shape):
    version = serializers.IntegerField()
    deals = Value(tuple[DealForm, ...])


class AdjustmentBody(Body):
    version = version_field("The crew's version when you read the deals.")
    deal = OneLine(max_length=60)
    values = serializers.DictField(default=dict, help_text="A value for each of the deal's inputs.")
    reason = reason_field()


class AdjustedSerializer(Shape):
    text = serializers.CharField(help_text="What was done, in words.")
    crew = CrewSerializer()


class HoldingSerializer(Shape):
    id = serializers.UUIDField(source="holding.pk")
    name = serializers.CharField(source="holding.name")
    title = serializers.CharField(source="holding.title", help_text="Its own name.")
    holder = serializers.UUIDField(source="holding.holder_id", allow_null=True)
    fixed = serializers.BooleanField(source="holding.fixed", help_text="It is never staked.")
    worth = serializers.CharField()
    pending = serializers.BooleanField(help_text="It is at stake in an unapproved report.")


class NewHoldingBody(Body):
    id = serializers.UUIDField(required=False, help_text="Choose one, and a retry adds nothing.")
    name = text_of(Holding, "name", help_text="One of the game's kinds of holding.")


class WithdrawalBody(Body):
    reason = reason_field()
    heir = InCampaign("crews", allow_null=True, default=None, help_text="Who takes its holdings.")


class AssignmentBody(Body):
    crew = InCampaign("crews", allow_null=True, help_text="With null, it goes to the pool.")
    reason = reason_field()
