"""The lock that every write to a campaign takes first."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import ForeignKey, Model, QuerySet

from campaigns.models import Battle, Campaign, Challenge, Job, Sequence, Turn
from rules.engine.refusal import Conflict

READ_WITH: dict[type[Model], QuerySet[Any]] = {
    Battle: Battle.objects.select_related("stake"),
    Challenge: Challenge.objects.select_related("challenger", "challenged", "stake__holder"),
    Job: Job.objects.select_related("turn__crew", "turn__cycle"),
    Sequence: Sequence.objects.select_related(
        "crew", "house_rules", "battle__stake", "turn__cycle"
    ),
    Turn: Turn.objects.select_related("crew", "cycle"),
}


@contextmanager
def locked(campaign: Campaign, *rows: Model, quietly: bool = False) -> Iterator[None]:
    """Run a block in one transaction, alone in its campaign, with `rows` read afresh.

    PostgreSQL locks the campaign's row. SQLite has one writer, from the transaction's start.
    Pages that wait on the campaign are then stale, unless the block is run `quietly`.
    """
    with transaction.atomic():
        _lock(campaign)
        if not quietly:
            campaign.version += 1
            campaign.save(update_fields=["version"])
        for row in rows:
            _reread(row, READ_WITH.get(type(row)))
            _share(campaign, row)
        yield


def _lock(campaign: Campaign) -> None:
    """A version of the house rules never changes, so the one in hand is kept while it applies."""
    house_rules = campaign.house_rules
    _reread(campaign, Campaign.objects.select_for_update(no_key=True))
    if campaign.importing_since:
        raise Conflict("This campaign is still being imported.")
    if campaign.house_rules_id == house_rules.pk:
        campaign.house_rules = house_rules


def _reread(row: Model, rows: QuerySet[Any] | None) -> None:
    try:
        row.refresh_from_db(from_queryset=rows)
    except ObjectDoesNotExist:
        raise Conflict("That has just been removed.") from None


def _share(campaign: Campaign, row: Model | None) -> None:
    """Hand the locked campaign to a row of its own, and to the rows that were read with it."""
    if row is None:
        return
    for field in row._meta.fields:
        if isinstance(field, ForeignKey) and field.is_cached(row):
            _share(campaign, getattr(row, field.name))
    if getattr(row, "campaign_id", None) == campaign.pk:
        row.campaign = campaign  # type: ignore[attr-defined]
