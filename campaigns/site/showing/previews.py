"""The pictures that a chat shows for a link."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.club.gazette.editions import edition_of
from campaigns.core.access import Need, actor_in, battle_for, crew_for, fighter_for
from campaigns.site.showing import placards


@require_safe
def standings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _jpeg(placards.of_standings(actor_in(request.user, campaign_id, Need.VIEW).campaign))


@require_safe
def map_(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _jpeg(placards.of_map(actor_in(request.user, campaign_id, Need.VIEW).campaign))


@require_safe
def gazette(request: HttpRequest, campaign_id: UUID, edition: str) -> HttpResponse:
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return _jpeg(placards.of_gazette(edition_of(campaign, edition)))


@require_safe
def battle(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    return _jpeg(placards.of_battle(battle_for(request.user, battle_id, Need.VIEW)[1]))


@require_safe
def crew(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    return _jpeg(placards.of_crew(crew_for(request.user, crew_id, Need.VIEW)[1]))


@require_safe
def fighter(request: HttpRequest, fighter_id: UUID) -> HttpResponse:
    return _jpeg(placards.of_fighter(fighter_for(request.user, fighter_id, Need.VIEW)[1]))


def _jpeg(placard: placards.Placard) -> HttpResponse:
    from campaigns.site.showing.painting import painted  # Most runs of the site never need Pillow.

    return HttpResponse(
        painted(placard), "image/jpeg", headers={"Cache-Control": "private, no-cache"}
    )
