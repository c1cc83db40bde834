"""Clearing away an import that was refused, or cut off, partway."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.core.rule_versions import delete_with_rules
from campaigns.models import Campaign
from campaigns.transfer.exports.pacing import Pacer
from campaigns.transfer.exports.parts import PARTS

ABANDONED_AFTER = timedelta(hours=6)
ROWS_AT_ONCE = 200


def discard(campaign: Campaign) -> None:
    """A few rows at a time, as they were stored, so that nobody else waits."""
    pacer = Pacer()
    for part in (each for each in reversed(PARTS) if each.within):
        pks = part.stored_for(campaign).values_list("pk", flat=True)
        while some := list(pks[:ROWS_AT_ONCE]):
            part.model._default_manager.filter(pk__in=some).delete()
            pacer.give_way()
    with transaction.atomic():
        delete_with_rules(campaign)


def clear_abandoned() -> None:
    for campaign in Campaign.objects.filter(importing_since__lt=timezone.now() - ABANDONED_AFTER):
        discard(campaign)
