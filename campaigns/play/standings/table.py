"""The standings. They count approved reports only."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol, TypeVar
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.models import Battle, Campaign, Side
from campaigns.play.standings import counting
from campaigns.play.standings.measures import (
    HEAD_TO_HEAD,
    Layout,
    layout_of,
    measure_key,
    measures_in,
    tie_break,
)
from campaigns.play.standings.series import Played, RunLine, run_lines
from rosters.models import Crew, Entry
from rules.engine.crew import CrewStatus
from rules.engine.facts import Result
from rules.engine.game import Award, Measure
from web.names import alphabetical
from web.prepared import prepared

FORM_LENGTH = 5


class Ranked(Protocol):
    figures: Counter[str]
    results: dict[int, str]
    place: int


RowT = TypeVar("RowT", bound=Ranked)


@dataclass
class Row:
    """`results` go by the battle's number. `pending` marks a report not yet approved."""

    crew: Crew
    figures: Counter[str]
    results: dict[int, str] = field(default_factory=dict)
    pending: bool = False
    place: int = 0

    @property
    def form(self) -> list[str]:
        """The latest results, oldest first."""
        return list(self.results.values())[-FORM_LENGTH:]

    def scores(self, measures: Iterable[str]) -> tuple[int, ...]:
        return tuple(self.figures[key] for key in measures)


@dataclass(frozen=True)
class Leaders:
    award: Award
    measure: Measure
    rows: list[Row]

    @property
    def figure(self) -> int:
        return self.rows[0].figures[self.measure.key] if self.rows else 0


@dataclass(frozen=True)
class Standings:
    columns: tuple[Measure, ...]
    rows: list[Row]
    awards: list[Leaders]
    layout: Layout
    tie_break: str
    series: list[RunLine]
    non_players: list[Crew]

    @property
    def is_provisional(self) -> bool:
        return any(row.pending for row in self.rows)


@dataclass(frozen=True)
class Then:
    """A time gone by: the numbers of the battles that counted, and each crew's totals."""

    at: datetime
    battles: Collection[int]
    totals: Mapping[UUID, Mapping[str, int]]


def pending_reports(battles: QuerySet[Battle]) -> QuerySet[Battle]:
    """Those with a result that does not count yet."""
    return battles.exclude(status__in=[*Battle.SETTLED, Battle.Status.SCHEDULED])


def listed(campaign: Campaign) -> QuerySet[Crew]:
    """A campaign's crews, with only the columns that a list of them shows."""
    crews = Crew.objects.filter(campaign=campaign).select_related("owner", "team", "standing")
    return crews.only(
        *("campaign", "name", "faction", "colour", "status", "totals", "version", "created_at"),
        *("guest_name", "is_non_player", "owner__username", "team__name"),
        *("standing__results", "standing__tallies"),
    )


_listed = prepared(listed)


def standings(
    campaign: Campaign, crews: Iterable[Crew] | None = None, then: Then | None = None
) -> Standings:
    """The table, in at most four queries whatever its size. Any `crews` given are all `listed`."""
    scoring = campaign.game.scoring
    crews = _listed(campaign) if crews is None else crews
    founded = [crew for crew in crews if crew.status != CrewStatus.FOUNDING]
    parts = counting.parts_in(campaign) if then or scoring.series else []
    parts = [part for part in parts if not then or part[1] in then.battles]
    kept = counting.counted(founded, parts) if then else map(counting.stored, founded)
    rows = {
        crew.pk: Row(crew, Counter(standing.tallies), dict(standing.results))
        for crew, standing in zip(founded, kept, strict=True)
    }
    if campaign.own_columns:
        points = campaign.points.filter(at__lte=then.at) if then else campaign.points.all()
        for crew_id, column, amount in points.values_list("crew", "column", "amount"):
            rows[crew_id].figures[column] += amount

    # A game that is only set up has no report, but getting ready may have moved totals.
    unsettled = [] if then else _unsettled(campaign)
    for crew_id, status in unsettled:
        rows[crew_id].pending |= status != Battle.Status.SCHEDULED
    held = then.totals if then else official_totals(campaign, founded) if unsettled else {}
    for key, row in rows.items():
        row.figures.update(held.get(key, row.crew.totals))
    series = run_lines(
        campaign, (Played(n, rows[pk].crew, result, tallies) for pk, n, result, tallies in parts)
    )
    for run in series:
        if run.winner and scoring.series:
            rows[run.winner.pk].figures[scoring.series.measure.key] += 1

    layout, measures = layout_of(campaign), measures_in(campaign)
    for row in rows.values():
        row.figures.update(layout.record(row.results.values()))
    there = (row for key, row in rows.items() if not then or key in then.totals)
    players = [row for row in there if not row.crew.is_non_player]
    ranked = in_order(sorted(players, key=lambda row: alphabetical(row.crew.name)), layout)
    return Standings(
        columns=tuple(measures[key] for key in layout.columns),
        rows=ranked,
        awards=[Leaders(a, measures[a.measures[0]], _leaders(a, ranked)) for a in scoring.awards],
        layout=layout,
        tie_break=tie_break(campaign),
        series=series,
        non_players=[crew for crew in founded if crew.is_non_player],
    )


@prepared
def _unsettled(campaign: Campaign) -> QuerySet[Side, Any]:
    sides = Side.objects.filter(battle__campaign=campaign).order_by()
    return sides.exclude(battle__status__in=Battle.SETTLED).values_list("crew", "battle__status")


def in_order(rows: Sequence[RowT], layout: Layout) -> list[RowT]:
    """Sort rows and set their places. Those that are level share one, and keep their order."""
    _head_to_head(rows, layout)
    ranked = sorted(rows, key=lambda row: layout.order(row.figures), reverse=True)
    places: dict[tuple[int, ...], int] = {}
    for place, row in enumerate(ranked, start=1):
        row.place = places.setdefault(layout.order(row.figures), place)
    return ranked


def _head_to_head(rows: Iterable[Ranked], layout: Layout) -> None:
    """Give each row its wins less its losses against those level with it on what ranks before."""
    keys = [*map(measure_key, layout.ranking)]
    if HEAD_TO_HEAD.key not in keys:
        return
    before = keys.index(HEAD_TO_HEAD.key)
    levels = [(row, layout.order(row.figures)[:before]) for row in rows]
    met = Counter((level, *battle) for row, level in levels for battle in row.results.items())
    for row, level in levels:
        row.figures[HEAD_TO_HEAD.key] = sum(
            met[level, number, Result.LOST]
            if result == Result.WON
            else -met[level, number, Result.WON]
            for number, result in row.results.items()
            if result in (Result.WON, Result.LOST)
        )


def official_totals(campaign: Campaign, crews: Iterable[Crew]) -> dict[UUID, dict[str, int]]:
    """Each crew's totals from before its earliest pending entry, less any report voided since."""
    held: dict[UUID, dict[str, int]] = {}
    undone: dict[UUID, Counter[str]] = defaultdict(Counter)
    for crew_id, before, after, void in _unofficial(campaign):
        if not void:
            held.setdefault(crew_id, before)
        elif crew_id in held:
            undone[crew_id].update({key: after[key] - before[key] for key in after})
    return {
        crew.pk: {
            key: n + undone[crew.pk][key] for key, n in held.get(crew.pk, crew.totals).items()
        }
        for crew in crews
    }


@prepared
def _unofficial(campaign: Campaign) -> QuerySet[Entry, Any]:
    unapproved = Battle.objects.filter(campaign=campaign).exclude(status=Battle.Status.APPROVED)
    is_void = Exists(unapproved.filter(pk=OuterRef("source"), status=Battle.Status.VOID))
    entries = Entry.objects.filter(source__in=unapproved.values("pk")).annotate(is_void=is_void)
    return entries.values_list("crew", "totals_before", "totals_after", "is_void")


def _leaders(award: Award, rows: list[Row]) -> list[Row]:
    rows = [row for row in rows if row.crew.is_active and row.figures[award.measures[0]]]
    best = max((row.scores(award.measures) for row in rows), default=None)
    return [row for row in rows if row.scores(award.measures) == best]
