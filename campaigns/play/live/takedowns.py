"""Who felled whom, over the live battles whose reports still say so."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns import models
from campaigns.models import Battle, Bounty, Campaign, LiveBattle
from campaigns.play.live.selectors import events_in, forces_of, rules_of
from rosters.models import Crew
from rules.engine.live import State
from rules.site.live_events import EventKind
from rules.site.live_log import Log


@dataclass(frozen=True)
class Named:
    """As they were called on the day. One who `has_a_page` is on their crew's roster."""

    id: str
    name: str
    crew: str
    crew_name: str
    has_a_page: bool


@dataclass(frozen=True)
class Takedown:
    battle: Battle
    by: Named
    target: Named


@dataclass(frozen=True)
class Feuds:
    """One fighter's. The `nemesis` has felled them most, and of equals most lately."""

    victims: list[Takedown]
    falls: list[Takedown]

    @property
    def nemesis(self) -> Named | None:
        times = Counter(each.by.id for each in self.falls)
        return max(
            (each.by for each in self.falls[::-1]), key=lambda by: times[by.id], default=None
        )


def takedowns_of(campaign: Campaign, crew: Crew) -> list[Takedown]:
    """By a crew or of it, oldest first."""
    return takedowns_in(campaign, campaign.live_battles.filter(sides__crew=crew))


def takedowns_in(campaign: Campaign, battles: QuerySet[LiveBattle]) -> list[Takedown]:
    if not campaign.game.live:
        return []
    finished = battles.filter(status=LiveBattle.Status.FINISHED).select_related("battle")
    standing = finished.exclude(battle__status=Battle.Status.VOID).order_by("battle__number")
    return [each for live in standing for each in _standing(campaign, live)]


def is_belied(battle: Battle, claimed: Bounty) -> bool:
    """Whether it is on a fighter whom, as the battle was tracked, its claimant did not fell."""
    tracked = battle.live.filter(status=LiveBattle.Status.FINISHED)
    if not (claimed.fighter_id and tracked):
        return False
    felled = {(each.by.crew, each.target.id) for each in takedowns_in(battle.campaign, tracked)}
    return (str(claimed.claimant_id), str(claimed.fighter_id)) not in felled


def feuds_of(fighter_id: str, takedowns: Sequence[Takedown]) -> Feuds:
    return Feuds(
        victims=[each for each in takedowns if each.by.id == fighter_id],
        falls=[each for each in takedowns if each.target.id == fighter_id],
    )


def _standing(campaign: Campaign, live: LiveBattle) -> Iterator[Takedown]:
    rules, battle = rules_of(campaign), live.battle
    assert battle
    battle.campaign = campaign
    blows = events_in(live.events.filter(said__kind__in=[EventKind.TAKEDOWN, EventKind.UNDO]))
    state = Log(forces_of(live), blows).state
    written = battle.sequences.filter(kind=models.Sequence.Kind.BATTLE)
    grids = (answers.get(rules.grid, {}) for answers in written.values_list("answers", flat=True))
    rows = {key: row for grid in grids for key, row in grid.items()}
    for blow in filter(state.is_hostile, state.takedowns.values()):
        fell = rules.fell.items() <= rows.get(blow.target, rules.fell).items()
        victor = rows.get(blow.by) if rules.felled else None
        if fell and (victor is None or any(map(victor.get, rules.felled))):
            yield Takedown(battle, _named(state, blow.by), _named(state, blow.target))


def _named(state: State, key: str) -> Named:
    model, force = state.models[key], state.force_of[key]
    return Named(key, model.name, force.id, force.name, bool(model.figures))
