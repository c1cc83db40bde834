"""Where a challenge meets a report."""

from collections.abc import Sequence

from campaigns.models import Battle, Challenge
from rosters.models import Crew


def follow_report(battle: Battle, crews: Sequence[Crew]) -> None:
    """A report answers these crews' open challenge: the one over its stake, or else the oldest."""
    open_ones = battle.campaign.challenges.filter(status__in=Challenge.OPEN).order_by("issued_at")
    theirs = list(open_ones.filter(challenger__in=crews, challenged__in=crews))
    if theirs:
        challenge = min(theirs, key=lambda each: each.stake_id != battle.stake_id)
        open_ones.filter(pk=challenge.pk).update(status=Challenge.Status.PLAYED, battle=battle)
