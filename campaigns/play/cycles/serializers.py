"""Cycles and turns, as JSON."""

from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from rest_framework import serializers

from campaigns.core.api.inputs import Body, Text
from campaigns.core.api.outputs import AmountSerializer, ChangeSerializer, CrewNameSerializer, Shape
from campaigns.models import Cycle, Turn
from campaigns.play.battles.serializers import BattleNameSerializer

FURTHEST_DEADLINE = timedelta(days=366)


class CycleSerializer(Shape):
    number = serializers.IntegerField()
    phase = serializers.CharField()
    phase_name = serializers.CharField()
    has_battles = serializers.BooleanField()
    status = serializers.ChoiceField(Cycle.Status.choices)
    deadline = serializers.DateTimeField(
        allow_null=True, help_text="When an open cycle ends, or an ending one gets its defaults."
    )
    ended_at = serializers.DateTimeField(allow_null=True)


class TurnSerializer(Shape):
    id = serializers.IntegerField(source="turn.pk")
    crew = CrewNameSerializer(source="turn.crew")
    stage = serializers.ChoiceField(Turn.Stage.choices, source="turn.stage")
    begun = serializers.BooleanField(source="turn.begun")
    on_defaults = serializers.BooleanField(source="turn.on_defaults")
    held_by = BattleNameSerializer(many=True, help_text="Reports that keep it from starting.")
    failing = serializers.BooleanField(help_text="A job has failed, and will be tried again.")


class CycleProgressSerializer(Shape):
    turns = TurnSerializer(many=True, help_text="Empty until the cycle ends.")
    outstanding = BattleNameSerializer(many=True, help_text="Reports not yet settled or carried.")
    yet_to_fight = CrewNameSerializer(many=True)


class CycleDetailSerializer(CycleSerializer, CycleProgressSerializer):
    def to_representation(self, instance: tuple[Cycle, dict[str, Any]]) -> dict[str, Any]:
        cycle, progress = instance
        return {**CycleSerializer(cycle).data, **CycleProgressSerializer(progress).data}


class ForeseenSerializer(Shape):
    turn = serializers.IntegerField(source="turn.pk")
    crew = CrewNameSerializer(source="turn.crew")
    effects = serializers.ListField(child=serializers.CharField())


class DefaultsSerializer(Shape):
    turns = ForeseenSerializer(many=True)
    carried = BattleNameSerializer(many=True, help_text="Reports that would be carried over.")


class DeadlineBody(Body):
    deadline = serializers.DateTimeField(allow_null=True, help_text="UTC, unless it has an offset.")

    def validate_deadline(self, deadline: datetime | None) -> datetime | None:
        if deadline and deadline > timezone.now() + FURTHEST_DEADLINE:
            raise serializers.ValidationError("A deadline can be at most a year away.")
        return deadline


class StatementSerializer(Shape):
    lines = ChangeSerializer(many=True)
    sums = AmountSerializer(many=True)


class UsualSerializer(Shape):
    lines = serializers.ListField(child=serializers.CharField())
    is_as_before = serializers.BooleanField(help_text="If not, these are the game's defaults.")
    digest = serializers.CharField()


class UsualBody(Body):
    digest = Text(max_length=64, help_text="That of the actions that you read.")
