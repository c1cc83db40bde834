"""Runs of games between two crews, for a game that counts them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from campaigns.models import Campaign
from rosters.models import Crew
from rules.engine.facts import Result
from rules.site.series import Run, Showing, runs


@dataclass(frozen=True)
class Played:
    """One crew's part in an approved battle."""

    battle: int
    crew: Crew
    result: str
    tallies: Mapping[str, int]


@dataclass(frozen=True)
class RunSide:
    crew: Crew
    won: int
    points: int


@dataclass(frozen=True)
class RunLine:
    sides: list[RunSide]
    played: int
    length: int
    winner: Crew | None


def run_lines(campaign: Campaign, played: Iterable[Played]) -> list[RunLine]:
    """Given every part in the order it was played, the runs, with the latest to begin first."""
    series = campaign.game.scoring.series
    if series is None:
        return []
    games: dict[int, dict[Crew, Showing]] = defaultdict(dict)
    for each in played:
        points = each.tallies.get(series.points.key, 0)
        games[each.battle][each.crew] = Showing(each.result == Result.WON, points)
    return [*map(_line, reversed(runs(games.values(), series.length(campaign.rulebook))))]


def _line(run: Run[Crew]) -> RunLine:
    sides = [RunSide(crew, *run.record(crew)) for crew in run.crews]
    return RunLine(sides, len(run.games), run.length, run.winner)
