from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaigns.core.access import Actor, Need, Visitor, crew_for
from rosters.models import Crew


def own_crew(visitor: Visitor, crew_id: UUID) -> tuple[Actor, Crew]:
    """One of the user's own, outside any campaign."""
    actor, crew = crew_for(visitor, crew_id, Need.PLAY, in_workshop=True)
    if not actor.campaign.is_workshop:
        raise Http404
    return actor, crew


def crew_to_copy(visitor: Visitor, crew_id: UUID) -> tuple[Actor, Crew]:
    actor, crew = crew_for(visitor, crew_id, Need.PLAY, in_workshop=True)
    if not actor.owns(crew):
        raise PermissionDenied(f"Only its own player can take {crew.name} elsewhere.")
    return actor, crew
