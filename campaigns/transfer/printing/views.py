from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.core.access import Actor, Need, actor_in, crew_for
from campaigns.core.pages import page
from campaigns.core.pictures.selectors import album_of
from campaigns.play.crews.sheets import Sheet, sheet_of
from campaigns.transfer.printing.slips import slip_for
from rosters.models import Crew
from rosters.snapshots import snapshot


@require_safe
def roster(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.VIEW)
    context = {"crew": crew, "sheet": _sheet(actor, crew), "album": album_of(crew)}
    return page(request, actor, "campaigns/transfer/printing/roster.html", context)


@require_safe
def cards(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.VIEW)
    dealt = [each for card in _sheet(actor, crew).serving for each in card.by_set()]
    context = {"crew": crew, "cards": dealt, "with_backs": any(card.reminders for card in dealt)}
    context["album"] = album_of(crew)
    return page(request, actor, "campaigns/transfer/printing/cards.html", context)


@require_safe
def slip(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.VIEW)
    return _slip(request, actor, crew)


@require_safe
def blank_slip(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _slip(request, actor_in(request.user, campaign_id, Need.VIEW), None)


def _sheet(actor: Actor, crew: Crew) -> Sheet:
    return sheet_of(snapshot(crew), actor.campaign.game, actor.campaign.rulebook)


def _slip(request: HttpRequest, actor: Actor, crew: Crew | None) -> HttpResponse:
    fielded = snapshot(crew) if crew and crew.is_active else None
    context = {
        "crew": crew,
        "slip": slip_for(actor.campaign.game, actor.campaign.rulebook, fielded),
    }
    return page(request, actor, "campaigns/transfer/printing/slip.html", context)
