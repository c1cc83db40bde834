"""A line for each leading crew across the season, as coordinates for an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from uuid import UUID

from django.db.models import Exists, OuterRef

from campaigns.models import Battle, Cycle
from campaigns.play.standings.table import Row
from rosters.models import Crew, Entry

MOST_LINES, MOST_LABELS = 8, 8
LEFT, RIGHT, TOP, BOTTOM = 46, 362, 14, 214
LABEL_HEIGHT = 13

Totals = dict[str, int]
Past = tuple[list[str], dict[Crew, list[Totals]]]


@dataclass(frozen=True)
class ChartLine:
    crew: Crew
    points: str
    values: list[int]
    end_y: int
    label_y: int


@dataclass(frozen=True)
class Chart:
    lines: list[ChartLine]
    across: list[tuple[int, str]]
    up: list[tuple[int, int]]
    omitted: int


def chart(rows: Sequence[Row], cycles: Sequence[Cycle], measure: str) -> Chart | None:
    """Plot one total as each cycle began, or else before each battle, and as it is now."""
    drawn = rows[:MOST_LINES]
    names, pasts = _by_cycle(drawn, cycles) if cycles else _by_battle(drawn)
    if not drawn or not names:
        return None
    xs = [round(LEFT + (RIGHT - LEFT) * n / len(names)) for n in range(len(names) + 1)]
    series = {}
    for row in drawn:
        past = [
            (x, totals[measure]) for x, totals in zip(xs, pasts[row.crew], strict=False) if totals
        ]
        series[row.crew] = [*past, (RIGHT, row.figures[measure])]
    ticks = _ticks([value for points in series.values() for _, value in points])

    def y(value: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]))

    lines, label_y = [], -LABEL_HEIGHT
    for index, (crew, points) in enumerate(sorted(series.items(), key=lambda s: -s[1][-1][1])):
        end_y, lowest = y(points[-1][1]), BOTTOM - LABEL_HEIGHT * (len(series) - 1 - index)
        label_y = min(max(end_y, label_y + LABEL_HEIGHT), lowest)
        path = " ".join(f"{x},{y(value)}" for x, value in points)
        lines.append(ChartLine(crew, path, [value for _, value in points], end_y, label_y))
    across = list(zip(xs, names, strict=False))[:: ceil(len(names) / MOST_LABELS)]
    up = [(y(tick), tick) for tick in ticks]
    return Chart(lines, [*across, (RIGHT, "Now")], up, omitted=len(rows) - len(series))


def _by_cycle(rows: Sequence[Row], cycles: Sequence[Cycle]) -> Past:
    pasts = {row.crew: [c.opening.get(str(row.crew.pk), {}) for c in cycles] for row in rows}
    return [f"C{cycle.number}" for cycle in cycles], pasts


def _by_battle(rows: Sequence[Row]) -> Past:
    """Each crew's totals before its first approved battle, its second, and so on."""
    crews = {row.crew.pk: row.crew for row in rows}
    approved = Battle.objects.filter(pk=OuterRef("source"), status=Battle.Status.APPROVED)
    entries = Entry.objects.filter(Exists(approved), crew__in=crews)
    before: dict[Crew, dict[UUID, Totals]] = {crew: {} for crew in crews.values()}
    for crew_id, source, totals in entries.values_list("crew", "source", "totals_before"):
        before[crews[crew_id]].setdefault(source, totals)
    most = max(map(len, before.values()), default=0)
    return [str(n) for n in range(most)], {crew: [*each.values()] for crew, each in before.items()}


def _ticks(values: Sequence[int]) -> list[int]:
    """Round numbers that span the values in about four steps."""
    low, high = min(values), max(values)
    rough = max((high - low) / 4, 1)
    unit = 10 ** floor(log10(rough))
    step = next(unit * n for n in (1, 2, 5, 10) if unit * n >= rough)
    first = low // step * step
    return list(range(first, max(high, first + 1) + step, step))
