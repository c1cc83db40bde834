"""The lock that every write to a campaign takes first."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import ForeignKey, Model, QuerySet

from campaigns.models import Battle, Campaign, Challenge, Job, Sequence, Turn
from rules.engine.refusal import Conflict
from web.prepared import first, prepared

_READ_WITH: dict[type[Model], QuerySet[Any]] = {
    Campaign: Campaign.objects.select_for_update(no_key=True),
    Battle: Battle.objects.select_related("stake"),
    Challenge: Challenge.objects.select_related("challenger", "challenged", "stake__holder"),
    Job: Job.objects.select_related("turn__crew", "turn__cycle").defer("turn__cycle__opening"),
    Sequence: Sequence.objects.select_related(
        "crew", "house_rules", "battle__stake", "turn__cycle"
    ).defer("turn__cycle__opening"),
    Turn: Turn.objects.select_related("crew", "cycle").defer("cycle__opening"),
}


@contextmanager
def locked(campaign: Campaign, *rows: Model, quietly: bool = False) -> Iterator[None]:
    """Run a block in one transaction, alone in its campaign, with `rows` read afresh.

    PostgreSQL locks the campaign's row. SQLite has one writer, from the transaction's start.
    Pages that wait on the campaign, and what is kept of them, are then stale, unless
    the block is run `quietly`.
    """
    with transaction.atomic():
        _lock(campaign)
        if not quietly:
            campaign.version, campaign.edition = campaign.version + 1, uuid4()
            campaign.save(update_fields=["version", "edition"])
        for row in rows:
            _reread(row)
            _share(campaign, row)
        yield


def _lock(campaign: Campaign) -> None:
    """A version of the house rules never changes, so the one in hand is kept while it applies."""
    house_rules = campaign.house_rules
    _reread(campaign)
    if campaign.importing_since:
        raise Conflict("This campaign is still being imported.")
    if campaign.house_rules_id == house_rules.pk:
        campaign.house_rules = house_rules


def _reread(row: Model) -> None:
    fresh = first(_reader(type(row))(row))
    if fresh is None:
        raise Conflict("That has just been removed.")
    vars(row).update(vars(fresh), _prefetched_objects_cache={})


@cache
def _reader(model: type[Model]) -> Callable[[Model], list[Model]]:
    rows = _READ_WITH.get(model, model._base_manager.all()).order_by()
    return prepared(lambda row: rows.filter(pk=row))


def _share(campaign: Campaign, row: Model | None) -> None:
    """Hand the locked campaign to a row of its own, and to the rows that were read with it."""
    if row is None:
        return
    for field in row._meta.fields:
        if isinstance(field, ForeignKey) and field.is_cached(row):
            _share(campaign, getattr(row, field.name))
    if getattr(row, "campaign_id", None) == campaign.pk:
        row.campaign = campaign  # type: ignore[attr-defined]
