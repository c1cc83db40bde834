"""Corrections. Each can be previewed, and each consequence settled by its key."""

from typing import Any
from uuid import UUID, uuid4

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, actor_in, battle_for, challenge_for, entry_for, row_for
from campaigns.core.api.inputs import (
    Body,
    InCampaign,
    ShortList,
    Text,
    body,
    on_conflict_field,
    reason_field,
)
from campaigns.core.api.outputs import CrewNameSerializer, Shape, Value
from campaigns.core.api.pagination import lists, page
from campaigns.corrections import amending, deals, grants, undoing, voiding
from campaigns.corrections.correcting import USUAL, Effects, Ruling
from campaigns.models import Bounty, Trade
from campaigns.play.battles.api import battle_response, outcome_of
from campaigns.play.battles.serializers import BattleDetailSerializer, ResultBody
from rules.engine.game import MOST_SIDES
from rules.site.consequences import Consequence, Way
from rules.site.summary import Section

MOST_AT_ONCE = 1000


class RulingBody(Body):
    reason = reason_field()
    preview = serializers.BooleanField(default=False, help_text="Change nothing; show the effects.")
    choices = serializers.DictField(
        child=serializers.ChoiceField([way.value for way in Way]),
        required=False,
        help_text="A way for each consequence, by its key. The rest follow `on_conflict`.",
    )
    on_conflict = on_conflict_field()
    digest = Text(max_length=64, default="", allow_blank=True, help_text="That of your preview.")


class AmendmentBody(ResultBody, RulingBody):
    reopen = ShortList(
        child=InCampaign("crews"),
        max_length=MOST_SIDES,
        default=list,
        help_text="Sides whose answers are to be changed.",
    )


class UndoBody(RulingBody):
    deeds = ShortList(child=Text(max_length=40), max_length=MOST_AT_ONCE, help_text="Their keys.")


class GrantBody(Body):
    id = serializers.UUIDField(default=uuid4, help_text="Choose one, and a retry grants nothing.")
    crews = ShortList(child=InCampaign("crews"), max_length=MOST_AT_ONCE)
    counter = Text(max_length=40)
    amount = serializers.IntegerField(min_value=-grants.MOST, max_value=grants.MOST)
    reason = reason_field()


class CrewEffectSerializer(Shape):
    crew = CrewNameSerializer()
    changes = Value(list[Section], source="sections")


class DriftSerializer(Shape):
    crew = CrewNameSerializer()
    text = serializers.CharField()


class EffectsSerializer(Shape):
    digest = serializers.CharField()
    consequences = Value(list[Consequence])
    crews = CrewEffectSerializer(many=True)
    by_hand = DriftSerializer(
        many=True, help_text="Sequences left as they are, since they no longer replay as stored."
    )
    notes = serializers.ListField(child=serializers.CharField())


class CorrectedBattleSerializer(BattleDetailSerializer):
    effects = EffectsSerializer(read_only=True)


class DeedSerializer(Shape):
    key = serializers.CharField()
    text = serializers.CharField(source="label")


@extend_schema(request=RulingBody, responses=CorrectedBattleSerializer)
def void_report(request: Request, battle_id: UUID) -> Response:
    """Undo all that a report did.

    If later entries rest on it, and you give neither `choices` nor `on_conflict`, the answer is
    a 409 that lists the `conflicts`.
    """
    actor, battle = battle_for(request.user, battle_id, Need.ARBITRATE)
    effects = voiding.void(actor, battle, _ruling(body(RulingBody, request)))
    return _with(effects, battle_response(actor, battle))


@extend_schema(request=None, responses=BattleDetailSerializer, tags=["battles"])
def call_off_battle(request: Request, battle_id: UUID) -> Response:
    """Drop a battle that is set up but has no result, undoing what was spent on it."""
    actor, battle = battle_for(request.user, battle_id, Need.PLAY)
    voiding.call_off(actor, battle)
    return battle_response(actor, battle)


@extend_schema(request=AmendmentBody, responses=CorrectedBattleSerializer)
def amend_report(request: Request, battle_id: UUID) -> Response:
    """Change a report's result, even after approval. Its sides are replayed with their dice."""
    actor, battle = battle_for(request.user, battle_id, Need.ARBITRATE)
    given = body(AmendmentBody, request, actor.campaign)
    outcome, ruling = outcome_of(given), _ruling(given)
    effects = amending.amend(actor, battle, given["revision"], outcome, given["reopen"], ruling)
    return _with(effects, battle_response(actor, battle))


@lists(DeedSerializer)
def list_deeds(request: Request, entry_id: int) -> Response:
    """The parts of a ledger entry that can be undone."""
    _, entry = entry_for(request.user, entry_id, Need.ARBITRATE)
    return page(request, undoing.undoable(entry), DeedSerializer)


@extend_schema(request=UndoBody, responses=EffectsSerializer)
def undo_deeds(request: Request, entry_id: int) -> Response:
    """Undo a death, a purchase, an Advancement or an income."""
    actor, entry = entry_for(request.user, entry_id, Need.ARBITRATE)
    given = body(UndoBody, request)
    return Response(
        EffectsSerializer(undoing.undo(actor, entry, given["deeds"], _ruling(given))).data
    )


@extend_schema(request=RulingBody, responses=EffectsSerializer)
def void_forfeit(request: Request, challenge_id: UUID) -> Response:
    """Take back what declining a challenge cost."""
    actor, challenge = challenge_for(request.user, challenge_id, Need.ARBITRATE)
    effects = deals.void_forfeit(actor, challenge, _ruling(body(RulingBody, request)))
    return Response(EffectsSerializer(effects).data)


@extend_schema(request=RulingBody, responses=EffectsSerializer)
def void_trade(request: Request, trade_id: UUID) -> Response:
    """Undo a trade, for all its crews at once."""
    actor, trade = row_for(request.user, Trade, trade_id, Need.ARBITRATE)
    effects = deals.void_trade(actor, trade, _ruling(body(RulingBody, request)))
    return Response(EffectsSerializer(effects).data)


@extend_schema(request=RulingBody, responses=EffectsSerializer)
def void_bounty(request: Request, bounty_id: UUID) -> Response:
    """Take back what a bounty paid, and open it again."""
    actor, bounty = row_for(request.user, Bounty, bounty_id, Need.ARBITRATE)
    effects = deals.void_bounty(actor, bounty, _ruling(body(RulingBody, request)))
    return Response(EffectsSerializer(effects).data)


@extend_schema(request=GrantBody, responses={204: None})
def make_grant(request: Request, campaign_id: UUID) -> Response:
    """Give something to some crews, or with a negative amount take it away."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    given = body(GrantBody, request, actor.campaign)
    grants.grant(actor, grant_id=given.pop("id"), **given)
    return Response(status=204)


def _ruling(given: dict[str, Any]) -> Ruling:
    usual = USUAL.get(given["on_conflict"])
    choices = given.get("choices", {} if usual else None)
    return Ruling(given["reason"], choices, given["digest"], given["preview"], usual or Way.KEEP)


def _with(effects: Effects, response: Response) -> Response:
    response.data["effects"] = EffectsSerializer(effects).data
    return response
