"""Approving many reports at once, and those that a campaign's policy approves by itself."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from campaigns.core.access import Actor, job_actor
from campaigns.core.locking import locked
from campaigns.models import Approval, Battle, Campaign
from campaigns.play.battles import services
from rules.engine.refusal import Conflict

logger = logging.getLogger(__name__)


def approve_many(actor: Actor, revisions: Mapping[UUID, int]) -> tuple[list[Battle], list[str]]:
    """Approve reports in order, each as it was read. Gives those approved, and why not the rest."""
    approved, refused = [], []
    with locked(actor.campaign):
        for battle in actor.campaign.battles.filter(pk__in=revisions).order_by("number"):
            try:
                services.approve(actor, battle, revisions[battle.pk])
            except Conflict as conflict:
                refused.append(f"{battle}: {conflict.message}")
            else:
                approved.append(battle)
    return approved, refused


def approve_due(campaign: Campaign) -> None:
    """One that must wait for an earlier report is left for a later sweep."""
    if campaign.approval == Approval.ARBITRATOR:
        return
    waiting = campaign.battles.filter(status=Battle.Status.SUBMITTED)
    if campaign.approval == Approval.DELAY:
        delay = timedelta(hours=campaign.approval_hours)
        waiting = waiting.filter(submitted_at__lte=timezone.now() - delay)
    else:
        waiting = waiting.exclude(sides__confirmed=False).exclude(sides__crew__is_non_player=True)
    for battle in waiting.order_by("number"):
        with suppress(Conflict):
            services.approve(job_actor(campaign), battle, battle.revision)


def sweep() -> None:
    """A fault in one campaign is logged, and holds up no other."""
    waiting = Campaign.objects.filter(battles__status=Battle.Status.SUBMITTED, importing_since=None)
    for campaign in waiting.exclude(approval=Approval.ARBITRATOR).distinct():
        try:
            approve_due(campaign)
        except Exception:
            logger.exception("Reports in %s were not approved.", campaign)
