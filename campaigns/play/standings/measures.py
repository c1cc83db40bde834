"""What a campaign's standings can show and rank by, and what its arbitrator has chosen.

`Campaign.columns` and `Campaign.ranking` hold measures' keys. League points carry their worth
with them, as in "league_points:3:1".
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from campaigns.models import Campaign
from rules.engine.crew import Crew
from rules.engine.facts import Result
from rules.engine.game import AnyGame, Measure
from rules.games import all_games

RECORD = (
    Measure("played", "Played", "P"),
    Measure("won", "Won", "W"),
    Measure("drawn", "Drawn", "D"),
    Measure("lost", "Lost", "L"),
)
LEAGUE_POINTS = Measure("league_points", "League points", "Pts")
HEAD_TO_HEAD = Measure("head_to_head", "Head to head", "H2H")
POINTS_KEY = re.compile(LEAGUE_POINTS.key + ":[0-9]{1,2}:[0-9]{1,2}")
LOWEST_FIRST = "-"
MOST_COLUMNS, MOST_RANKS, MOST_POINTS = 12, 5, 99
MOST_OWN_COLUMNS, LONGEST_OWN_COLUMN = 6, 30


@dataclass(frozen=True)
class Layout:
    """In `ranking`, a key that begins with a minus sign puts the lowest figure first."""

    columns: tuple[str, ...]
    ranking: tuple[str, ...]
    win_points: int = 3
    draw_points: int = 1

    @property
    def has_points(self) -> bool:
        return LEAGUE_POINTS.key in map(measure_key, (*self.columns, *self.ranking))

    def order(self, figures: Mapping[str, int]) -> tuple[int, ...]:
        """What to sort by: the greater comes first."""
        return tuple(
            -figures[measure_key(key)] if key.startswith(LOWEST_FIRST) else figures[key]
            for key in self.ranking
        )

    def record(self, results: Iterable[str]) -> dict[str, int]:
        """The figures that follow from results alone."""
        won, drawn, lost = map(list(results).count, (Result.WON, Result.DREW, Result.LOST))
        record = {"played": won + drawn + lost, "won": won, "drawn": drawn, "lost": lost}
        return record | {LEAGUE_POINTS.key: won * self.win_points + drawn * self.draw_points}

    def stored(self, keys: Iterable[str]) -> list[str]:
        worth = f":{self.win_points}:{self.draw_points}"
        return [key + worth if measure_key(key) == LEAGUE_POINTS.key else key for key in keys]


def measure_key(rank: str) -> str:
    return rank.removeprefix(LOWEST_FIRST)


def measures_in(campaign: Campaign) -> Mapping[str, Measure]:
    """The game's measures, then the arbitrator's own."""
    own = {key: Measure(key, name, name[:5]) for key, name in sorted(campaign.own_columns.items())}
    return {**measures_of(campaign.game_key), **own}


@cache
def measures_of(game_key: str) -> Mapping[str, Measure]:
    """Those of every game, then this one's columns, tallies and totals, each named once.

    Which totals there are is up to the game's code, so the shipped rulebook serves any campaign.
    """
    game = all_games()[game_key]
    totals = game.totals(Crew(id="", name="", faction=""), game.rulebook())
    by_label: dict[str, Measure] = {}
    for measure in (
        *_record(game),
        LEAGUE_POINTS,
        HEAD_TO_HEAD,
        *game.scoring.columns,
        *game.scoring.tallies,
        *(Measure(key, t.label, t.label) for key, t in totals.items() if not t.minor),
    ):
        by_label.setdefault(measure.label, measure)
    return {measure.key: measure for measure in by_label.values()}


def standard_layout(game: AnyGame) -> Layout:
    columns = (*_record(game), *game.scoring.columns)
    return Layout(tuple(measure.key for measure in columns), game.scoring.ranking)


def layout_of(campaign: Campaign) -> Layout:
    standard = standard_layout(campaign.game)
    columns = [key.split(":") for key in campaign.columns or standard.columns]
    ranking = [key.split(":") for key in campaign.ranking or standard.ranking]
    worth = next((parts[1:] for parts in columns + ranking if parts[1:]), [])
    return Layout(
        tuple(parts[0] for parts in columns), tuple(parts[0] for parts in ranking), *map(int, worth)
    )


def faults_in_layout(
    game: AnyGame, columns: Sequence[str], ranking: Sequence[str], own: Collection[str]
) -> Iterator[str]:
    """What is wrong with stored keys that came from outside."""
    if len(columns) > MOST_COLUMNS or len(ranking) > MOST_RANKS:
        yield "The standings have too many columns or tie-breaks."
    for key in (*columns, *map(measure_key, ranking)):
        if key not in (*measures_of(game.key), *own) and not POINTS_KEY.fullmatch(key):
            yield f"The standings of {game.name} have no figure called “{key[:40]}”."


def tie_break(campaign: Campaign) -> str:
    """The ranking in words, such as "Won, then lowest Lost, then Wealth"."""
    measures = measures_in(campaign)
    return ", then ".join(
        ("lowest " if key.startswith(LOWEST_FIRST) else "") + measures[measure_key(key)].label
        for key in layout_of(campaign).ranking
    )


def _record(game: AnyGame) -> list[Measure]:
    return [measure for measure in RECORD if measure.key != "drawn" or game.has_draws]
