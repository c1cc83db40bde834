"""A campaign's map as it stands: who holds what, and what is being fought for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from itertools import groupby
from uuid import UUID

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from campaigns.models import Battle, Campaign, Challenge, LiveBattle, Picture, Region
from campaigns.play.map.history import Move, moves_in
from campaigns.play.map.layout import regions_of
from campaigns.play.standings.regions import Contest, contests
from campaigns.play.standings.table import Standings, listed, standings
from rosters.models import Crew

LATELY, MOST_LATELY = timedelta(days=7), 6
_staking = {"stake": OuterRef("pk")}
IS_STAKED = (
    Q(Exists(Challenge.objects.filter(status__in=Challenge.OPEN, **_staking)))
    | Q(Exists(LiveBattle.objects.filter(status__in=LiveBattle.OPEN, **_staking)))
    | Q(Exists(Battle.objects.filter(**_staking).exclude(status__in=Battle.SETTLED)))
)


@dataclass(frozen=True)
class Plot:
    """A region today. One of a game's own places has a `contest`, whose sole leader holds it."""

    region: Region
    holder: Crew | None
    is_staked: bool = False
    contest: Contest | None = None

    @property
    def ground(self) -> str:
        return str(self.region.holding_id or self.region.place)


@dataclass(frozen=True)
class Change:
    """A move, with what it names."""

    move: Move
    plot: Plot
    to: Crew | None
    was: Crew | None

    def __str__(self) -> str:
        name = self.plot.region.name
        if not self.to:
            return f"{self.was} no longer {'lead in' if self.plot.contest else 'hold'} {name}"
        if self.move.is_arrival:
            return f"{self.to} came with {name}"
        verb = "took" if self.move.battle else "gained"
        return f"{self.to} {verb} {name}" + f" from {self.was}" * bool(self.was)


@dataclass(frozen=True)
class Moment:
    """What changed together."""

    changes: list[Change]

    def __str__(self) -> str:
        first = self.changes[0]
        if first.move.is_arrival and first.to:
            return f"{first.to} arrived"
        return "; ".join(map(str, self.changes[:3])) + "; and more" * (len(self.changes) > 3)


@dataclass(frozen=True)
class Atlas:
    """Whatever needs a further query is read only when it is asked for."""

    campaign: Campaign
    plots: list[Plot]
    crews: dict[UUID, Crew] = field(repr=False)

    @cached_property
    def by_key(self) -> dict[str, Plot]:
        return {plot.region.key: plot for plot in self.plots}

    @cached_property
    def _pictures(self) -> dict[tuple[str, UUID | None], Picture]:
        rows = self.campaign.pictures.filter(kind__in=[Picture.Kind.BANNER, Picture.Kind.MAP])
        return {(each.kind, each.crew_id): each for each in rows}

    @property
    def picture(self) -> Picture | None:
        return self._pictures.get((Picture.Kind.MAP, None))

    def banner_of(self, crew: Crew) -> Picture | None:
        return self._pictures.get((Picture.Kind.BANNER, crew.pk))

    @cached_property
    def changes(self) -> list[Change]:
        plots = {plot.ground: plot for plot in self.plots}
        now = {ground: plot.holder.pk if plot.holder else None for ground, plot in plots.items()}
        crews: dict[UUID | None, Crew] = dict(self.crews.items())
        return [
            Change(move, plots[move.ground], crews.get(move.to), crews.get(move.was))
            for move in moves_in(self.campaign, now)
        ]

    @property
    def moments(self) -> list[Moment]:
        return [Moment([*run]) for _, run in groupby(self.changes, lambda c: c.move.source)]

    @cached_property
    def lately(self) -> list[Change]:
        """Each region's last change, if it was this week. Newest first."""
        last = {change.plot.region.key: change for change in self.changes}.values()
        since = timezone.now() - LATELY
        news = [c for c in last if c.move.source and not c.move.is_arrival and c.move.at > since]
        return sorted(news, key=lambda change: change.move.at, reverse=True)[:MOST_LATELY]


def atlas_of(campaign: Campaign, table: Standings | None = None) -> Atlas:
    """A `table` that is already in hand saves reading the crews again."""
    board = campaign.game.scoring.map
    table = table or (standings(campaign) if board else None)
    known: Sequence[Crew] = (
        [*(row.crew for row in table.rows), *table.non_players] if table else [*listed(campaign)]
    )
    crews = {crew.pk: crew for crew in sorted(known, key=lambda crew: crew.created_at)}
    regions = regions_of(campaign, campaign.holdings.annotate(is_staked=IS_STAKED))
    fought_over = {each.region.name: each for each in contests(board, table.rows if table else [])}

    def plot(region: Region) -> Plot:
        if holding := region.holding:
            holder = crews.get(holding.holder_id) if holding.holder_id else None
            return Plot(region, holder, vars(holding)["is_staked"])
        contest = fought_over[region.place]
        leader = contest.leaders[0].crew if len(contest.leaders) == 1 else None
        return Plot(region, leader, contest=contest)

    return Atlas(campaign, [*map(plot, regions)], crews)
