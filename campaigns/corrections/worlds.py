"""Every crew of a campaign at one moment of one telling of its past."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from uuid import UUID

from campaigns.models import Battle, Side
from rosters.deeds import moves_a_holding
from rosters.snapshots import holding_value
from rules.engine.changes import Add, Change, Remove
from rules.engine.counters import Counter
from rules.engine.crew import Crew, CrewStatus, Holding
from rules.engine.facts import BattleFacts, Result, RoundFacts, SideFacts, StakeFacts
from rules.site.lenience import applied_leniently


@dataclass(frozen=True)
class Terms:
    """How a battle went, with crews by id. Its fields are as `Battle`'s."""

    results: Mapping[str, Result]
    details: Mapping[str, str]
    wins: Mapping[str, int]
    stake: Holding | None
    holder: str | None
    winner: str | None
    taker: str | None
    stays: bool = False

    @classmethod
    def of(cls, battle: Battle, sides: Sequence[Side]) -> "Terms":
        ids = (battle.stake_holder_id, battle.stake_winner_id, battle.stake_taker_id)
        holder, winner, taker = (str(each) if each else None for each in ids)
        return cls(
            {str(side.crew_id): Result(side.result) for side in sides},
            battle.details,
            battle.wins,
            holding_value(battle.stake) if battle.stake else None,
            holder,
            winner,
            taker,
            battle.stake_stays,
        )

    @property
    def winners(self) -> list[str]:
        return [crew_id for crew_id, result in self.results.items() if result is Result.WON]

    @property
    def victor(self) -> str | None:
        """Who is to have the stake, if it is there to be had."""
        return self.winners[0] if len(self.winners) == 1 and not self.stays else self.winner

    @property
    def is_staked(self) -> bool:
        return self.stake is not None and self.holder in (None, *self.results)


@dataclass
class World:
    """`holders` are by holding, and `done` holds every change that each crew has taken."""

    crews: dict[str, Crew]
    counters: Mapping[str, Counter]
    holders: dict[str, str] = field(default_factory=dict)
    terms: dict[UUID, Terms] = field(default_factory=dict)
    frozen: dict[UUID, dict[str, Crew]] = field(default_factory=dict)
    done: dict[str, list[Change]] = field(default_factory=lambda: defaultdict(list))

    def take(self, crew_id: str, changes: Sequence[Change], outcome: Crew | None = None) -> None:
        """`outcome` is the crew afterwards, if that is known already."""
        crew = self.crews[crew_id] = outcome or applied_leniently(
            self.crews[crew_id], changes, self.counters
        )
        self.done[crew_id] += changes
        for change in filter(moves_a_holding, changes):
            holder = self.holders.get(change.subject)
            if change.subject in crew.holdings:
                if holder not in (None, crew_id) and isinstance(change, Add):
                    self.take(str(holder), [Remove(change.thing)])
                self.holders[change.subject] = crew_id
            elif holder == crew_id:
                del self.holders[change.subject]
        if crew.status == CrewStatus.WITHDRAWN and (left := [h for h in crew.held if not h.fixed]):
            self.take(crew_id, [*map(Remove, left)])

    def move_stake(self, battle_id: UUID) -> None:
        terms = self.terms[battle_id]
        if terms.stake and terms.taker:
            self.take(terms.taker, [Add(terms.stake)])

    def facts(
        self, battle: Battle, sides: Sequence[Side], crew_id: str, round_: RoundFacts | None
    ) -> BattleFacts:
        terms, frozen = self.terms[battle.pk], self.frozen[battle.pk]
        sheets = {str(side.crew_id): side.sheet for side in sides}
        seen = {key: SideFacts(frozen[key], terms.results[key], sheets[key]) for key in sheets}
        stake = terms.stake if terms.is_staked else None
        return BattleFacts(
            number=battle.number,
            phase=battle.phase,
            own=seen.pop(crew_id),
            enemies=tuple(seen.values()),
            stake=StakeFacts(stake, terms.holder, terms.winner, terms.stays) if stake else None,
            details=terms.details,
            round=self._as_then(round_, terms) if round_ else None,
        )

    def _as_then(self, round_: RoundFacts, terms: Terms) -> RoundFacts:
        peers = tuple(
            replace(peer, wins=terms.wins.get(peer.id, 0), marks=self.crews[peer.id].marks)
            for peer in round_.peers
        )
        return replace(round_, peers=peers, unplayed=frozenset())
