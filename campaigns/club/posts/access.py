"""Fetching what a post's address names, with the user's role checked."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns.core.access import Actor, Need, Visitor, actor_in, battle_for
from campaigns.models import Side
from campaigns.models.post import Announcement


def announcement_for(
    visitor: Visitor, campaign_id: UUID, announcement_id: int, need: Need
) -> tuple[Actor, Announcement]:
    actor = actor_in(visitor, campaign_id, need)
    return actor, get_object_or_404(actor.campaign.announcements, pk=announcement_id)


def own_side(visitor: Visitor, battle_id: UUID, crew_id: UUID) -> tuple[Actor, Side]:
    """The side must be the user's own unless they arbitrate."""
    actor, battle = battle_for(visitor, battle_id, Need.PLAY)
    side = get_object_or_404(battle.sides.select_related("crew", "tale"), crew=crew_id)
    actor.must_control(side.crew)
    return actor, side
