"""What a sequence knows of the world beyond its own crew."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rules.engine.crew import Crew, Holding, Mark
from rules.engine.fields import Values


class Result(StrEnum):
    WON = "won"
    DREW = "drew"
    LOST = "lost"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Phase:
    key: str
    name: str
    battles: bool = True


@dataclass(frozen=True)
class Arrival:
    """An imported crew. With no `funds` of its own, it has what is left of the founding budget.

    `objections` are what it has that a new crew could not, apart from cost.
    """

    crew: Crew
    funds: int | None = None
    objections: tuple[str, ...] = ()


@dataclass(frozen=True)
class FoundingFacts:
    """`predecessor` is the retired crew that a new one follows on from.

    A non-player is founded with no holding. One `in_workshop` is in no campaign, so it rolls no
    dice and needs nobody's approval.
    """

    predecessor: Crew | None = None
    arrival: Arrival | None = None
    is_non_player: bool = False
    in_workshop: bool = False


@dataclass(frozen=True)
class SideFacts:
    """One side of a battle, with its crew as it stood when the battle was reported.

    `sheet` is what was recorded for it at the table, as the rows of a grid.
    """

    crew: Crew
    result: Result
    sheet: Mapping[str, Values] = field(default_factory=dict)


@dataclass(frozen=True)
class StakeFacts:
    """`winner` is the one who is to have it, where several share the win.

    One that `stays` goes to nobody, whoever wins.
    """

    holding: Holding
    holder: str | None
    winner: str | None = None
    stays: bool = False


class RoundKind(StrEnum):
    ORDINARY = "ordinary"
    SPECIAL = "special"
    FINALE = "finale"


class Readiness(StrEnum):
    """How far a crew has got with its battle of this round."""

    WAITING = "waiting"
    SET_UP = "set_up"
    READY = "ready"
    PLAYED = "played"


@dataclass(frozen=True)
class Peer:
    """A crew that plays in the same round, with its own marks as they are now."""

    id: str
    name: str
    faction: str
    wins: int
    marks: tuple[Mark, ...] = ()
    readiness: Readiness = Readiness.WAITING
    opponents: tuple[str, ...] = ()


@dataclass(frozen=True)
class RoundFacts:
    """`peers` include this battle's sides, with their wins from before the round.

    In a Special round they are in draft order. A battle outside the schedule has number 0.
    `others` are the campaign's crews outside the round, and `unplayed` the numbers of the battles
    that are set up, in any round or none.
    """

    number: int
    kind: RoundKind
    peers: tuple[Peer, ...]
    scenario: str = ""
    scenario_text: str = ""
    others: tuple[Peer, ...] = ()
    unplayed: frozenset[int] = frozenset()


@dataclass(frozen=True)
class BattleFacts:
    """`details` answer the questions of the game's `Meeting`. `round` is for its `Specials`."""

    number: int
    phase: str
    own: SideFacts
    enemies: tuple[SideFacts, ...]
    stake: StakeFacts | None = None
    details: Mapping[str, str] = field(default_factory=dict)
    round: RoundFacts | None = None

    @property
    def stake_taker(self) -> Crew | None:
        """Who takes the stake from its holder or the pool, if anyone does."""
        if self.stake is None or self.stake.stays:
            return None
        winners = [side.crew for side in (self.own, *self.enemies) if side.result is Result.WON]
        due = [crew for crew in winners if len(winners) == 1 or crew.id == self.stake.winner]
        return next((crew for crew in due if crew.id != self.stake.holder), None)


@dataclass(frozen=True)
class CycleFacts:
    """`unattended` is true while defaults answer for an absent player."""

    number: int
    phase: str
    unattended: bool = False
