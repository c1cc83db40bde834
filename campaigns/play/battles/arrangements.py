"""Where a battle meets what was arranged for it: a challenge, or a table at a club night."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import F

from campaigns.models import Battle, Challenge, Seat
from rosters.models import Crew


def follow_report(battle: Battle, crews: Sequence[Crew]) -> None:
    _answer_challenge(battle, crews)
    _fill_table(battle, crews)


def leave_tables(crew: Crew) -> None:
    """Break up a crew's unplayed tables, so that the others there can be seated again."""
    for seat in crew.seats.filter(battle=None, table__isnull=False):
        Seat.objects.filter(night=seat.night_id, sitting=seat.sitting, table=seat.table).delete()


def _answer_challenge(battle: Battle, crews: Sequence[Crew]) -> None:
    """The one over its stake, or else the oldest."""
    open_ones = battle.campaign.challenges.filter(status__in=Challenge.OPEN).order_by("issued_at")
    theirs = list(open_ones.filter(challenger__in=crews, challenged__in=crews))
    if theirs:
        challenge = min(theirs, key=lambda each: each.stake_id != battle.stake_id)
        open_ones.filter(pk=challenge.pk).update(status=Challenge.Status.PLAYED, battle=battle)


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
