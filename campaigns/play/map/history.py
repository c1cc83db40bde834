"""How the ground changed hands, as it stands after any corrections."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import product
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Battle, Campaign
from rosters.history import occasions
from rosters.models import Entry
from rules.engine.game import Map

Holders = Mapping[str, UUID | None]


@dataclass(frozen=True)
class Move:
    """A holding, by its id, or a place, by its name, goes `to` a crew or to nobody.

    Those with one `source` happened together. An `arrival` is what a crew came with.
    """

    at: datetime
    source: UUID | None
    ground: str
    to: UUID | None
    battle: Battle | None = None
    is_arrival: bool = False
    was: UUID | None = None


def moves_in(campaign: Campaign, now: Holders) -> list[Move]:
    """Oldest first, and ending as things are `now`. A correction is dated as what it corrects."""
    battles = {each.pk: each for each in campaign.battles.defer("log", "details", "wins")}
    entries, board = Entry.objects.filter(crew__campaign=campaign), campaign.game.scoring.map
    told = _of_places(board, entries, battles) if board else _of_holdings(entries, battles)
    holders: dict[str, UUID | None] = dict.fromkeys(now)
    corrected = [Move(timezone.now(), None, ground, holder) for ground, holder in now.items()]
    moves = []
    for move in (*sorted(told, key=lambda each: each.at), *corrected):
        if move.ground in holders and holders[move.ground] != move.to:
            moves.append(replace(move, was=holders[move.ground]))
            holders[move.ground] = move.to
    return moves


def _of_holdings(entries: QuerySet[Entry], battles: Mapping[UUID, Battle]) -> Iterator[Move]:
    """A correction rewrites who took a battle's stake, so that is read from the battle."""
    began = {}
    for each in occasions(entries.filter(changes__icontains='"holding"'), "changes"):
        began[each.source], battle = each.at, battles.get(each.source)
        gains: dict[str, Counter[UUID]] = defaultdict(Counter)
        for crew, changes in each.entries:
            for change in (c for c in changes if c.get("thing", {}).get("type") == "holding"):
                gains[change["thing"]["id"]][crew] += 1 if change["op"] == "add" else -1
        for ground, gain in () if battle and battle.status == Battle.Status.VOID else gains.items():
            if any(gain.values()) and not (battle and str(battle.stake_id) == ground):
                to, is_arrival = next(iter(+gain), None), each.is_first and not battle
                yield Move(each.at, each.source, ground, to, battle, is_arrival)
    for battle in (each for each in battles.values() if each.stake_taker_id):
        at = began.get(battle.pk, battle.reported_at)
        yield Move(at, battle.pk, str(battle.stake_id), battle.stake_taker_id, battle)


def _of_places(
    board: Map, entries: QuerySet[Entry], battles: Mapping[UUID, Battle]
) -> Iterator[Move]:
    """A place is held by whoever alone has most grip on it, by the reports that count."""
    grips: dict[str, Counter[UUID]] = defaultdict(Counter)
    for each in occasions(entries, "totals_before", "totals_after"):
        battle = battles.get(each.source)
        if battle and not battle.is_settled:
            continue
        for (crew, before, after), place in product(each.entries, board.regions):
            grips[place.name][crew] += after.get(place.hold, 0) - before.get(place.hold, 0)
        for name in () if battle and battle.status == Battle.Status.VOID else grips:
            (leader, most), (_, next_most) = [*grips[name].most_common(2), (None, 0)][:2]
            holder = leader if most > next_most else None
            yield Move(each.at, each.source, name, holder, battle, each.is_first)
