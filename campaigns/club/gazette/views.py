from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.club.gazette import services
from campaigns.club.gazette.editions import edition_of, editions_of
from campaigns.club.gazette.forms import EditionForm
from campaigns.core.access import Need, actor_in
from campaigns.core.pages import page, refusals_on


@require_safe
def latest(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    for edition in editions_of(actor.campaign):
        return redirect(edition)
    return page(request, actor, "campaigns/club/gazette/none.html", {})


@require_safe
def front_page(request: HttpRequest, campaign_id: UUID, edition: str) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    context = {"edition": edition_of(actor.campaign, edition)}
    return page(request, actor, "campaigns/club/gazette/gazette.html", context)


def edit(request: HttpRequest, campaign_id: UUID, edition: str) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    shown = edition_of(actor.campaign, edition)
    form = EditionForm(request.POST or None, shown)
    if form.is_valid():
        with refusals_on(form):
            services.edit(actor, edition, form.edits())
            return redirect(shown)
    return page(
        request, actor, "campaigns/club/gazette/edit.html", {"form": form, "edition": shown}
    )
