"""Storing and deleting the versions of a campaign's house rules."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.db.models import ProtectedError

from campaigns.core.access import Actor
from campaigns.core.feed import announce_deed
from campaigns.models import Campaign, HouseRules
from rulebooks.models import StoredRulebook
from rules.engine.facts import Phase
from rules.engine.rulebook import overlaid


def lay_over_rules(actor: Actor, overlay: Mapping[str, Any]) -> None:
    """Make a new version from rules that the game itself drew. The caller holds the lock."""
    merged = overlaid(actor.campaign.house_rules.overlay, overlay)
    actor.campaign.game.check(merged)
    store_rules(actor, merged)


def store_rules(actor: Actor, overlay: Mapping[str, Any], rulebook: str = "") -> None:
    """`rulebook` is the digest of another version to lay them over."""
    campaign, old = actor.campaign, actor.campaign.house_rules
    planned = _phases(campaign) if campaign.cycles_ahead is not None else None
    campaign.house_rules = HouseRules.objects.create(
        rulebook_id=rulebook or old.rulebook_id,
        overlay=overlay,
        version=old.version + 1,
        previous=old,
        by=actor.user,
    )
    if planned is not None and planned != _phases(campaign):
        campaign.cycles_ahead = None
        announce_deed(actor, "changed the season’s length, so its cycles to come are drawn afresh.")
    campaign.save(update_fields=["house_rules", "cycles_ahead"])


def _phases(campaign: Campaign) -> Sequence[Phase]:
    season = campaign.game.season
    return season.phases(campaign.rulebook) if season else ()


def delete_with_rules(campaign: Campaign) -> None:
    """Its house rules go too, and any rulebook that it alone was pinned to but the shipped one."""
    versions, shipped = list(campaign.house_rules.and_earlier()), campaign.game.shipped.digest
    campaign.delete()
    for rules in versions:
        rules.delete()
    for digest in {rules.rulebook_id for rules in versions} - {shipped}:
        with suppress(ProtectedError):
            StoredRulebook.objects.filter(pk=digest).delete()
