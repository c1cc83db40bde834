"""The standings by team."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from campaigns.models import Team
from campaigns.play.standings.table import Row, Standings, in_order
from rules.engine.facts import Result
from web.names import alphabetical


@dataclass
class TeamRow:
    team: Team
    rows: list[Row]
    figures: Counter[str]
    results: dict[int, str]
    place: int = 0


def by_team(table: Standings) -> list[TeamRow]:
    """Each team's figures are its members' added up, but a battle counts once.

    One in which a member beat another is not counted.
    """
    members: dict[Team, list[Row]] = defaultdict(list)
    for row in table.rows:
        if row.crew.team:
            members[row.crew.team].append(row)
    teams = [_row_of(team, rows, table) for team, rows in members.items()]
    return in_order(sorted(teams, key=lambda row: alphabetical(row.team.name)), table.layout)


def _row_of(team: Team, rows: list[Row], table: Standings) -> TeamRow:
    figures, battles = Counter[str](), defaultdict(set)
    for row in rows:
        figures.update(row.figures)
        for number, result in row.results.items():
            battles[number].add(result)
    results = {n: each.pop() for n, each in battles.items() if each != {Result.WON, Result.LOST}}
    return TeamRow(
        team, rows, Counter({**figures, **table.layout.record(results.values())}), results
    )
