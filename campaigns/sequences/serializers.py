"""A sequence and its prompts, as JSON."""

from typing import Annotated, Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from pydantic import Discriminator
from rest_framework import serializers

from campaigns.core.api.inputs import (
    Body,
    ShortList,
    Text,
    on_conflict_field,
    reason_field,
    version_field,
)
from campaigns.core.api.outputs import AmountSerializer, Shape, Value
from campaigns.models import Sequence
from campaigns.sequences.records import Amendment, RollRecord, Waiver
from campaigns.sequences.waivers import LONGEST_RULE
from rules.engine.fields import Pick, Picks
from rules.engine.prompts import BasketLine, DealForm, GridRow, Prompt, WantedRoll
from rules.engine.transcript import Asked, Line
from rules.site.summary import Section

LONGEST_KEY = 300
MOST_ROLLS = 200


class PromptHead(Shape):
    kind = serializers.CharField()
    key = serializers.CharField()
    title = serializers.CharField()
    text = serializers.CharField()


class RollsPromptSerializer(PromptHead):
    """Answer `{roll key: [faces]}` for any of the rolls, or name them in `roll`."""

    rolls = Value(tuple[WantedRoll, ...])


class ChoosePromptSerializer(PromptHead):
    """Answer an option's key, or for `picks` a list of keys."""

    input = Value(Annotated[Pick | Picks, Discriminator("kind")])


class GridPromptSerializer(PromptHead):
    """Answer `{row key: {input key: value}}`. Whatever is left out takes its default."""

    rows = Value(tuple[GridRow, ...])


class ShopPromptSerializer(PromptHead):
    """Answer `{"add": [{"deal", "values"}], "remove": [line ids], "done": bool}`."""

    deals = Value(tuple[DealForm, ...])
    lines = Value(tuple[BasketLine, ...])
    outstanding = Value(tuple[str, ...], help_text="What must still be seen to.")
    purse = AmountSerializer(many=True)


PROMPTS: dict[str, Any] = {
    "rolls": RollsPromptSerializer,
    "choose": ChoosePromptSerializer,
    "grid": GridPromptSerializer,
    "shop": ShopPromptSerializer,
}


@extend_schema_field(PolymorphicProxySerializer("Prompt", PROMPTS, "kind"))
class PromptField(serializers.Field[Any, Any, Any, Any]):
    def to_representation(self, value: Prompt) -> Any:
        return PROMPTS[value.kind](value).data


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "array"}, {"type": "object"}]})
class AnswerField(serializers.JSONField):
    """Left for the prompt to check."""


class RecordSerializer(Shape):
    transcript = Value(list[Line])
    rolls = Value(list[RollRecord], source="dice.standing")
    abandoned_rolls = Value(list[RollRecord], source="dice.abandoned")
    amendments = Value(list[Amendment], source="dice.amendments")
    allowances = Value(list[Waiver], source="dice.allowances", help_text="Rules waived.")
    changes = Value(list[Section], source="sections", help_text="Their net effect, in words.")


class SequenceSerializer(RecordSerializer):
    id = serializers.UUIDField(source="sequence.pk")
    url = serializers.CharField(source="sequence.get_absolute_url")
    title = serializers.CharField(source="sequence.script.title")
    kind = serializers.ChoiceField(Sequence.Kind.choices, source="sequence.kind")
    status = serializers.ChoiceField(Sequence.Status.choices, source="sequence.status")
    crew = serializers.UUIDField(source="sequence.crew_id")
    battle = serializers.UUIDField(source="sequence.battle_id", allow_null=True)
    turn = serializers.IntegerField(source="sequence.turn_id", allow_null=True)
    version = serializers.IntegerField(source="sequence.version", help_text="Send it to answer.")
    digest = serializers.CharField(allow_null=True, help_text="Send it to finish.")
    steps = serializers.ListField(child=serializers.CharField(), source="sequence.steps")
    step = serializers.CharField(allow_null=True)
    prompt = PromptField(allow_null=True, help_text="Null once there is nothing left to answer.")
    problem = serializers.CharField(allow_null=True, help_text="Why the prompt is open again.")
    answer = AnswerField(allow_null=True, help_text="What is stored for the prompt.")
    needs_reason = serializers.BooleanField(help_text="Changing that answer takes a reason.")
    asked = Value(list[Asked], help_text="The questions that `?at=` can go back to.")
    blocks = Value(list[str], help_text="Rules in the way that an arbitrator could waive.")


class RevisitQuery(serializers.Serializer[Any]):
    at = Text(max_length=LONGEST_KEY, required=False, help_text="The key of a question in `asked`.")


class AnswerBody(Body):
    key = Text(max_length=LONGEST_KEY, help_text="The prompt's key.")
    version = version_field("The sequence's version when you read the prompt.")
    answer = AnswerField(
        required=False, allow_null=True, help_text="Its shape depends on the prompt's kind."
    )
    roll = ShortList(
        child=Text(max_length=LONGEST_KEY),
        max_length=MOST_ROLLS,
        required=False,
        help_text="The keys of the rolls that the app should make.",
    )
    reason = reason_field(
        required=False, allow_blank=True, help_text="Why a roll, or an answer before one, changes."
    )


class AllowanceBody(Body):
    rule = Text(max_length=LONGEST_RULE, help_text="One of `blocks`, or the `rule` of a refusal.")
    reason = reason_field()


class FinishBody(Body):
    digest = Text(max_length=64, help_text="That of the changes you reviewed.")
    on_conflict = on_conflict_field()
