"""The set-up, the rounds and their drafts, as JSON."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.core.api.inputs import (
    Body,
    InCampaign,
    ShortList,
    Text,
    id_field,
    text_of,
    version_field,
)
from campaigns.core.api.outputs import CrewNameSerializer, Pair, Shape, Value, page_url
from campaigns.models import Proposal
from campaigns.play.battles.serializers import BattleNameSerializer
from campaigns.play.rounds.calculator import MOST_PLAYERS, calculator
from campaigns.play.rounds.drafting import Choice
from campaigns.play.rounds.planning import MOST_GAMES_IN_A_BLOCK, Outline
from campaigns.play.rounds.selectors import Match, RoundSummary, is_over
from rosters.models import Crew
from rules.engine.draft import MatchKind, Requirement
from rules.engine.facts import RoundKind
from rules.engine.game import MOST_SIDES
from web.limits import longest

MOST_BLOCKS = 10


def _round_kind(**options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField([kind.value for kind in RoundKind], **options)


def _texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class PlayerCountsBody(Body):
    """The players of each faction, and the Special rounds with the finale."""

    def get_fields(self) -> dict[str, Any]:
        tool = calculator()
        players = {
            key: serializers.IntegerField(min_value=0, max_value=MOST_PLAYERS)
            for key in tool.factions
        }
        rounds = serializers.IntegerField(min_value=1, max_value=tool.specials.most_rounds)
        return players | {"rounds": rounds}


class ScenarioCountsSerializer(Shape):
    """The scenarios of each type that the whole campaign needs."""

    def get_fields(self) -> dict[str, Any]:
        return {kind.key: serializers.IntegerField() for kind in calculator().specials.kinds}


class ProposalSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.CharField()
    text = serializers.CharField()
    by = serializers.CharField(
        source="by.username", allow_null=True, help_text="Null for one of the game's own."
    )


class ScenarioSerializer(Shape):
    id = serializers.IntegerField(help_text="Its proposal's.")
    name = serializers.CharField()
    text = serializers.CharField()


class EntrantSerializer(CrewNameSerializer):
    faction = serializers.CharField()


class SlotSerializer(Shape):
    key = serializers.CharField()
    round = serializers.IntegerField(source="round_number")
    kind = serializers.CharField(source="kind.key")
    scenario = ScenarioSerializer(allow_null=True)


class PlanSerializer(Shape):
    version = serializers.IntegerField(source="plan.version")
    is_scheduled = serializers.BooleanField(
        source="plan.campaign.is_scheduled", help_text="If so, read the rounds instead."
    )
    crews = EntrantSerializer(many=True)
    lengths = serializers.SerializerMethodField(help_text="The `blocks` of each preset.")
    blocks = serializers.ListField(child=serializers.IntegerField(), source="plan.blocks")
    head_to_head = serializers.BooleanField(source="plan.head_to_head")
    rounds = serializers.ListField(child=_round_kind())
    kinds = serializers.SerializerMethodField(help_text="The types of scenario.")
    requirement = Value(Requirement, allow_null=True, help_text="What each Special round needs.")
    slots = SlotSerializer(many=True)
    obstacles = _texts(help_text="Why it cannot start yet.")

    def get_lengths(self, now: Outline) -> dict[str, list[int]]:
        campaign, size = now.plan.campaign, max(len(now.crews), 2)
        specials = campaign.game.specials
        presets = specials.lengths(size, campaign.rulebook) if specials else {}
        return {name: list(blocks) for name, blocks in presets.items()}

    @extend_schema_field(Value(tuple[MatchKind, ...]))
    def get_kinds(self, now: Outline) -> Any:
        specials = now.plan.campaign.game.specials
        return Value(tuple[MatchKind, ...]).to_representation(specials.kinds if specials else ())


class MatchSerializer(Shape):
    id = serializers.IntegerField(source="fixture.pk", help_text="A battle's `fixture`.")
    kind = serializers.CharField(source="fixture.kind", help_text="Blank in an ordinary round.")
    scenario = ScenarioSerializer(source="fixture.scenario", allow_null=True)
    crews = EntrantSerializer(many=True)
    battle = BattleNameSerializer(source="fixture.battle", allow_null=True)
    winners = serializers.SerializerMethodField(help_text="As reported, approved or not.")

    def get_winners(self, match: Match) -> list[UUID]:
        return [crew.pk for crew in match.winners]


class RoundSerializer(Shape):
    number = serializers.IntegerField(source="round.number")
    kind = _round_kind(source="round.kind")
    version = serializers.IntegerField(source="round.version")
    url = page_url("round.")
    is_over = serializers.SerializerMethodField()
    matches = MatchSerializer(many=True)
    waiting = MatchSerializer(many=True, help_text="Matches that nobody has picked yet.")
    byes = EntrantSerializer(many=True)

    def get_is_over(self, line: RoundSummary) -> bool:
        return is_over(line.round)


class PeerSerializer(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    faction = serializers.CharField()
    wins = serializers.IntegerField(help_text="Approved, from before this round.")


class OpenSeatSerializer(Pair):
    faction = serializers.CharField()
    crews = PeerSerializer(many=True)


class ChoiceSerializer(Shape):
    match = serializers.IntegerField(source="fixture.pk")
    kind = serializers.CharField(source="kind.key")
    scenario = ScenarioSerializer(source="fixture.scenario", allow_null=True)
    seats = serializers.SerializerMethodField(help_text="Pick one opponent from each.")

    @extend_schema_field(OpenSeatSerializer(many=True))
    def get_seats(self, choice: Choice) -> Any:
        return OpenSeatSerializer(choice.opponents.items(), many=True).data


class DraftSerializer(Shape):
    is_open = serializers.BooleanField(help_text="Its wins are frozen and its order is set.")
    order = PeerSerializer(many=True)
    picker = serializers.UUIDField(allow_null=True, help_text="The crew whose turn it is.")
    choices = ChoiceSerializer(many=True, help_text="The picker's legal picks.")
    note = serializers.CharField(help_text="What the rules add about this order, or blank.")
    trouble = serializers.CharField(help_text="Why those left must be paired by hand, or blank.")


class RoundDetailSerializer(RoundSerializer):
    draft = serializers.SerializerMethodField(help_text="Null in an ordinary round.")

    @extend_schema_field(DraftSerializer(allow_null=True))
    def get_draft(self, line: RoundSummary) -> Any:
        draft = self.context["draft"]
        return draft and DraftSerializer(draft).data


class LengthBody(Body):
    blocks = ShortList(
        child=serializers.IntegerField(min_value=0, max_value=MOST_GAMES_IN_A_BLOCK),
        max_length=MOST_BLOCKS,
        help_text="Each player's ordinary games before each Special round, or in all.",
    )
    head_to_head = serializers.BooleanField(
        default=False, help_text="Break ties in a draft by past results, before the draw."
    )


class FactionBody(Body):
    faction = text_of(Crew, "faction", help_text="The key of one of the game's factions.")


class ProposalBody(Body):
    name = text_of(Proposal, "name")
    kind = text_of(Proposal, "kind", help_text="The key of one of the plan's `kinds`.")
    text = Text(max_length=longest(Proposal, "text"), allow_blank=True, default="")


class ScenariosBody(Body):
    version = version_field("The plan's version when you read it.")
    picks = serializers.DictField(
        child=id_field(allow_null=True),
        default=dict,
        help_text="A proposal's id, or null, by slot key. Slots left out keep theirs.",
    )
    fill = serializers.BooleanField(
        default=False, help_text="Give each empty slot the least used scenario of its type."
    )


class RoundVersionBody(Body):
    version = version_field("The round's version when you read it.")


class MatchBody(RoundVersionBody):
    match = id_field()


class PickBody(MatchBody):
    opponents = ShortList(child=InCampaign("crews"), max_length=MOST_SIDES)


class PairBody(RoundVersionBody):
    crews = ShortList(child=InCampaign("crews"), max_length=MOST_SIDES)
    scenario = id_field(allow_null=True, default=None, help_text="In a Special round: a proposal.")

    def validate_scenario(self, proposal_id: int | None) -> Proposal | None:
        proposal: Proposal | None = (
            self.context["campaign"].proposals.filter(pk=proposal_id).first()
        )
        if proposal is None and proposal_id is not None:
            raise serializers.ValidationError("That is not one of this campaign's proposals.")
        return proposal
