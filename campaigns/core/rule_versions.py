"""Storing a new version of a campaign's house rules."""

from collections.abc import Mapping
from typing import Any

from campaigns.core.access import Actor
from campaigns.models import HouseRules
from rules.engine.rulebook import overlaid


def lay_over_rules(actor: Actor, overlay: Mapping[str, Any]) -> None:
    """Make a new version from rules that the game itself drew. The caller holds the lock."""
    merged = overlaid(actor.campaign.house_rules.overlay, overlay)
    actor.campaign.game.check(merged)
    store_rules(actor, merged)


def store_rules(actor: Actor, overlay: Mapping[str, Any]) -> None:
    campaign, old = actor.campaign, actor.campaign.house_rules
    campaign.house_rules = HouseRules.objects.create(
        overlay=overlay, version=old.version + 1, previous=old, by=actor.user
    )
    campaign.save(update_fields=["house_rules"])
