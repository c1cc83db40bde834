"""What each side knows before play: its facts, its briefing, and how it picks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import TypeAdapter

from campaigns.core.access import Actor
from campaigns.models import Battle, LiveBattle, LiveSide, Sequence
from campaigns.play.battles import reporting
from campaigns.play.live.selectors import rules_of
from campaigns.sequences.round_facts import round_facts
from rosters.snapshots import holding_value, snapshot
from rules.engine.facts import BattleFacts, Result, SideFacts, StakeFacts
from rules.engine.live import ATTACKER, SIZE_ROLL
from rules.site.mustering import Mustering, Picks

PICKS = TypeAdapter(Picks)


@dataclass(frozen=True)
class Briefing:
    live: LiveBattle
    side: LiveSide
    facts: BattleFacts

    @cached_property
    def mustering(self) -> Mustering:
        campaign = self.live.campaign
        return Mustering.of(campaign.game, campaign.rulebook, self.facts)

    @property
    def picks(self) -> Picks | None:
        return None if self.side.picks is None else PICKS.validate_python(self.side.picks)

    @property
    def is_ready(self) -> bool:
        """A crew with no roster has nothing to pick."""
        return self.side.picks is not None or not self.facts.own.crew.fighters

    def is_shown_to(self, actor: Actor) -> bool:
        """An arbitrator who plays against a crew sees no more of its picks than any opponent."""
        crew = self.side.crew
        return actor.owns(crew) or (actor.arbitrates and not any(map(actor.owns, self.live.crews)))

    @cached_property
    def preparing(self) -> Sequence | None:
        """Its sequence before the battle, if it has begun one."""
        own = self.side.crew.sequences.filter(kind=Sequence.Kind.PREPARING)
        return own.filter(battle=self.live.battle).first() if self.live.battle else None

    @property
    def lines(self) -> list[str]:
        return list(self._lines())

    def _lines(self) -> Iterator[str]:
        campaign, crew = self.live.campaign, self.facts.own.crew
        game, book = campaign.game, campaign.rulebook
        yield from rules_of(campaign).briefing(self.facts, book)
        if game.meeting and game.meeting.briefing and crew.fighters:
            panel = game.meeting.briefing(self.facts, book)
            yield from (f"{name}: {remark}." for name, remark in panel.entries)
        unwritten = self.side.crew.sides.filter(finished=False).exclude(
            battle__status__in=[Battle.Status.VOID, Battle.Status.SCHEDULED]
        )
        for number in unwritten.values_list("battle__number", flat=True):
            yield f"Injuries from {game.words.battle} {number} are not on their cards yet."


def briefings_for(live: LiveBattle) -> list[Briefing]:
    """With the crews as they are now."""
    campaign, battle, sides = live.campaign, live.battle, live.seats
    crews = [SideFacts(snapshot(side.crew), Result.UNDECIDED) for side in sides]
    stake = live.stake
    holder = str(stake.holder_id) if stake and stake.holder_id else None
    details = {key: roll["result"] for key, roll in live.rolls.items()}
    details |= {ATTACKER: crews[0].crew.id, SIZE_ROLL: str(live.size_roll)}
    common = BattleFacts(
        number=battle.number if battle else reporting.next_number(campaign),
        phase="",
        own=crews[0],
        enemies=(),
        stake=StakeFacts(holding_value(stake), holder) if stake else None,
        details=details | live.details,
    )
    if battle and campaign.game.specials:
        battle.campaign = campaign
        common = replace(common, round=round_facts(battle, list(battle.sides.all())))
    return [
        Briefing(
            live, side, replace(common, own=own, enemies=(*(c for c in crews if c is not own),))
        )
        for side, own in zip(sides, crews, strict=True)
    ]
