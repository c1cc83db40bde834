"""Where a battle meets what was arranged for it: a challenge, a night's table, live tracking."""

from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

from django.db.models import F

from campaigns.models import Battle, Campaign, Challenge, LiveBattle, Seat
from rosters.models import Crew
from rules.engine.refusal import Conflict


def give_way_to_typed_report(campaign: Campaign, crews: Sequence[Crew]) -> None:
    """A live battle in which anything was recorded must be finished there, or it would be lost."""
    theirs = campaign.live_battles.open().between(crews)
    for live in theirs if campaign.game.live else ():
        if live.events.exists():
            raise Conflict("This is being tracked live. Finish it there, or call that off first.")
        theirs.call_off()


def follow_report(battle: Battle, crews: Sequence[Crew]) -> None:
    if challenge := challenge_between(battle.campaign, crews, battle.stake_id):
        challenge.status, challenge.battle = Challenge.Status.PLAYED, battle
        challenge.save(update_fields=["status", "battle"])
    _fill_table(battle, crews)


def leave_tables(crew: Crew) -> None:
    """Break up a crew's unplayed tables, so that the others there can be seated again."""
    LiveBattle.objects.filter(sides__crew=crew).call_off()
    for seat in crew.seats.filter(battle=None, table__isnull=False):
        Seat.objects.filter(night=seat.night_id, sitting=seat.sitting, table=seat.table).delete()


def challenge_between(
    campaign: Campaign, crews: Sequence[Crew], stake_id: UUID | None
) -> Challenge | None:
    """The open one over that stake, or else the oldest."""
    open_ones = campaign.challenges.filter(status__in=Challenge.OPEN).order_by("issued_at")
    theirs = open_ones.filter(challenger__in=crews, challenged__in=crews)
    return min(theirs, key=lambda each: each.stake_id != stake_id, default=None)


def _fill_table(battle: Battle, crews: Sequence[Crew]) -> None:
    """The latest at which they all sat, and which has no report."""
    unplayed = Seat.objects.filter(crew__in=crews, table__isnull=False).exclude(
        battle__in=battle.campaign.battles.exclude(status=Battle.Status.VOID)
    )
    tables = defaultdict(list)
    for seat in unplayed.order_by("-pk"):
        tables[seat.night_id, seat.sitting, seat.table].append(seat)
    for (night, sitting, table), seats in tables.items():
        if len(seats) == len(crews):
            Seat.objects.filter(night=night, sitting=sitting, table=table).update(battle=battle)
            battle.campaign.nights.filter(pk=night).update(version=F("version") + 1)
            return
