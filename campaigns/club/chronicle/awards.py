"""Who won the campaign, and honours of our own, read from the approved reports."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, groupby
from uuid import UUID

from campaigns.models import Battle, Campaign, Side
from campaigns.play.standings.factions import champions
from campaigns.play.standings.table import Row, Standings, standings
from rosters.models import Crew, Fighter
from rules.engine.crew import CrewStatus, FighterStatus
from rules.engine.facts import Result

LEAST_FEAT, MOST_SHARERS = 2, 4


@dataclass(frozen=True)
class Honour:
    name: str
    text: str
    figure: int
    crews: list[Crew]


@dataclass(frozen=True)
class Awards:
    """The `champions` won the finale if one was played, and otherwise top the `table`."""

    table: Standings
    champions: list[Row]
    by_finale: bool
    honours: list[Honour]


def awards(campaign: Campaign) -> Awards:
    table = standings(campaign)
    finalists = champions(campaign, table)
    return Awards(table, finalists or _top(table), bool(finalists), list(_honours(campaign, table)))


def _top(table: Standings) -> list[Row]:
    rows = [r for r in table.rows if r.figures["played"] and r.crew.status != CrewStatus.WITHDRAWN]
    return [row for row in rows if row.place == rows[0].place]


def _honours(campaign: Campaign, table: Standings) -> Iterator[Honour]:
    """An honour that nobody has earned, or that a crowd would share, is left out."""
    game, crews = campaign.game, [row.crew for row in table.rows]
    battle, fighters = game.words.battle, game.words.fighters
    approved = Side.objects.filter(battle__campaign=campaign, battle__status=Battle.Status.APPROVED)
    sides = list(approved.select_related("tale").order_by("battle__number", "pk"))
    records: dict[UUID, list[Side]] = defaultdict(list)
    for side in sides:
        records[side.crew_id].append(side)
    dead = Fighter.objects.filter(crew__campaign=campaign, struck=False, status=FighterStatus.DEAD)

    contests: list[tuple[str, str, Mapping[UUID, int]]] = [
        ("Unstoppable", "Most wins in a row", {c: _streak(own) for c, own in records.items()}),
        *(
            (
                f"Record: {tally.short}",
                f"Most {tally.label} in one {battle}",
                {c: max(s.tallies.get(tally.key, 0) for s in own) for c, own in records.items()},
            )
            for tally in game.scoring.tallies
        ),
        ("Old enemies", f"Most {battle}s against one opponent", _rivalries(sides)),
        ("Gravedigger", f"Most {fighters} buried", Counter(dead.values_list("crew", flat=True))),
        (
            "Storyteller",
            "Most stories told",
            Counter(s.crew_id for s in sides if hasattr(s, "tale")),
        ),
    ]
    for name, text, figures in contests:
        best = max(figures.values(), default=0)
        holders = [crew for crew in crews if figures.get(crew.pk) == best]
        if best >= LEAST_FEAT and len(holders) <= MOST_SHARERS:
            yield Honour(name, text, best, holders)


def _streak(record: Iterable[Side]) -> int:
    runs = groupby(side.result for side in record)
    return max((len(list(run)) for result, run in runs if result == Result.WON), default=0)


def _rivalries(sides: Iterable[Side]) -> dict[UUID, int]:
    meetings = Counter(
        pair
        for _, together in groupby(sides, lambda side: side.battle_id)
        for pair in combinations(sorted(side.crew_id for side in together), 2)
    )
    return {crew: count for pair, count in reversed(meetings.most_common()) for crew in pair}
