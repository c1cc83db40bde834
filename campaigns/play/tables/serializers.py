from typing import Any

from rest_framework import serializers

from campaigns.core.api.inputs import Body, InCampaign, ShortList, Text, version_field
from campaigns.core.api.outputs import AmountSerializer, Shape, Value, page_url
from campaigns.play.battles.serializers import MatchBody
from rules.engine.companion import Said, Wanted
from rules.engine.fields import Input
from rules.engine.game import MOST_SIDES
from rules.games import all_companions
from scenarios.models import Table
from scenarios.selectors import log_of

MOST_DICE = 3


def kit_field() -> serializers.UUIDField:
    help_text = "The id of a library to play with, in place of Aftermath's own cards, or to copy."
    return serializers.UUIDField(default=None, allow_null=True, help_text=help_text)


class StartBody(Body):
    kind = serializers.ChoiceField(list(all_companions()))
    kit = kit_field()


class HostBody(Body):
    crews = ShortList(
        child=InCampaign("crews"), max_length=MOST_SIDES, help_text="In the order of the seats."
    )
    kit = kit_field()


class VersionBody(Body):
    version = version_field("The table's version as you last read it.")


class FilingBody(VersionBody, MatchBody):
    pass


class MoveBody(VersionBody):
    key = Text(max_length=80)
    values = serializers.DictField(default=dict, help_text="A value for each of its `inputs`.")
    app_rolls = serializers.BooleanField(default=False, help_text="Roll any dice at once.")


class RollBody(VersionBody):
    faces = ShortList(
        child=serializers.IntegerField(),
        max_length=MOST_DICE,
        default=None,
        allow_null=True,
        help_text="Leave it out, and the app rolls all that the move still needs.",
    )


class MoveSerializer(Shape):
    key = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    about = serializers.CharField(help_text="The character, tile or crim that it concerns.")
    group = serializers.CharField()
    inputs = Value(tuple[Input, ...])
    barred = serializers.CharField(help_text="Why it cannot be made now, or blank.")
    chosen = serializers.BooleanField(help_text="It names how things already stand.")


class ScoreSerializer(Shape):
    name = serializers.CharField(source="points.label")
    crew = serializers.CharField(help_text="Its id in a campaign, or blank.")
    points = serializers.IntegerField(source="points.value")
    items = AmountSerializer(source="points.parts", many=True)


class StepSerializer(Shape):
    number = serializers.IntegerField()
    key = serializers.CharField()
    lines = Value(list[Said], source="said")
    is_undone = serializers.BooleanField()
    by = serializers.CharField(source="by.username", allow_null=True)
    at = serializers.DateTimeField()


class TableHeadSerializer(Shape):
    class Meta:
        ref_name = "CompanionTableHead"

    id = serializers.UUIDField()
    kind = serializers.CharField()
    url = page_url()
    version = serializers.IntegerField()
    progress = serializers.CharField()
    is_over = serializers.BooleanField()


class TableSerializer(TableHeadSerializer):
    class Meta:
        ref_name = "CompanionTable"

    expires_at = serializers.DateTimeField(allow_null=True)
    editor = serializers.CharField(
        allow_null=True, help_text="The only user who may change this library, if it has one."
    )
    kit = serializers.UUIDField(
        allow_null=True,
        help_text="The library that new cards are saved to. A campaign names only a user's.",
    )
    battle = serializers.UUIDField(allow_null=True, help_text="The report that it became.")
    state = serializers.DictField(help_text="Its shape is the companion's own.")
    wanted = Value(Wanted | None, allow_null=True, help_text="The roll that must come next.")
    latest = StepSerializer(allow_null=True)
    moves = MoveSerializer(many=True)
    scores = ScoreSerializer(many=True, help_text="Empty until the game is over.")

    def to_representation(self, instance: Table) -> dict[str, Any]:
        scene, latest = instance.scene(), log_of(instance).first()
        owner, kit = instance.owner if instance.is_library else None, instance.kit
        shown = vars(instance) | {
            "editor": owner.username if owner else None,
            # The id of a guest's library would let a campaign's spectators change it.
            "kit": kit.pk if kit and (kit.owner_id or not instance.is_hosted) else None,
            "get_absolute_url": instance.get_absolute_url(),
            "expires_at": instance.expires_at,
            "battle": instance.hosting.battle_id if instance.is_hosted else None,
            "wanted": latest.waiting_for if latest else None,
            "latest": latest,
            "moves": scene.moves.values(),
            "scores": scene.scores,
        }
        return super().to_representation(shown)
