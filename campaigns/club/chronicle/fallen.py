"""The dead, and how each of them died."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from campaigns.models import Battle, Campaign, Sequence
from campaigns.play.live.takedowns import Named, takedowns_in
from rosters.ledger import changes_of
from rosters.models import Entry, Fighter
from rules.engine.changes import Change, Edit
from rules.engine.crew import FighterStatus

DEAD = f'"{FighterStatus.DEAD}"'


@dataclass(frozen=True)
class Death:
    """In a `battle`, at the end of a `cycle`, or neither. One who arrived dead has no `at`."""

    fighter: Fighter
    at: datetime | None = None
    cause: str = ""
    battle: Battle | None = None
    cycle: int | None = None
    felled_by: Named | None = None


def deaths_in(campaign: Campaign) -> list[Death]:
    """Latest first, by the reports that count. A correction rewrites sequences, so theirs wins."""
    rows = Fighter.objects.filter(crew__campaign=campaign, struck=False, status=FighterStatus.DEAD)
    dead = {str(each.pk): each for each in rows.select_related("crew", "photo").order_by("name")}
    if not dead:
        return []
    battles = {each.pk: each for each in campaign.battles.defer("log")}
    told: dict[str, tuple[datetime | None, str, Battle | None, int | None]] = {}
    for entry in Entry.objects.filter(crew__campaign=campaign, changes__icontains=DEAD):
        battle = battles.get(entry.source)
        is_void = battle and battle.status == Battle.Status.VOID
        for edit in _deaths(changes_of(entry)):
            told[edit.subject] = (entry.at, edit.reason, None if is_void else battle, None)
    fatal = campaign.sequences.filter(
        Q(entry__changes__icontains=DEAD) | Q(revised__icontains=DEAD)
    )
    fatal = fatal.exclude(battle__status=Battle.Status.VOID).exclude(
        status=Sequence.Status.CANCELLED
    )
    for each in fatal.select_related("entry", "turn__cycle").order_by("finished_at"):
        battle = battles[each.battle_id] if each.battle_id else None
        for edit in _deaths(each.changes):
            cycle = each.turn.cycle.number if each.turn else None
            told[edit.subject] = (each.finished_at, edit.reason, battle, cycle)
    tracked = campaign.live_battles.filter(battle__in=[b for _, _, b, _ in told.values() if b])
    blows = {(t.battle.pk, t.target.id): t.by for t in takedowns_in(campaign, tracked)}
    deaths = []
    for key, fighter in dead.items():
        at, cause, battle, cycle = told.get(key, (None, "", None, None))
        cause = campaign.game.mood.causes.get(cause, cause)
        if not battle or battle.status == Battle.Status.APPROVED:
            deaths.append(
                Death(
                    fighter,
                    at,
                    cause,
                    battle,
                    cycle,
                    blows.get((battle.pk, key)) if battle else None,
                )
            )
    return sorted(deaths, key=lambda death: death.at or campaign.created_at, reverse=True)


def _deaths(changes: Iterable[Change]) -> Iterator[Edit]:
    edits = (each for each in changes if isinstance(each, Edit))
    return (each for each in edits if (each.field, each.new) == ("status", FighterStatus.DEAD))
