from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.club.posts import services
from campaigns.club.posts.access import announcement_for, own_side
from campaigns.club.posts.forms import AnnouncementForm, TaleForm
from campaigns.core.access import Need, actor_in
from campaigns.core.pages import page, refusals_on
from web.markdown import to_html

ANNOUNCEMENTS_A_PAGE = 10


@require_safe
def announcements(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    pages = Paginator(actor.campaign.announcements.select_related("by"), ANNOUNCEMENTS_A_PAGE)
    context = {"announcements": pages.get_page(request.GET.get("page"))}
    return page(request, actor, "campaigns/club/posts/announcements.html", context)


@require_safe
def announcement(request: HttpRequest, campaign_id: UUID, announcement_id: int) -> HttpResponse:
    actor, post = announcement_for(request.user, campaign_id, announcement_id, Need.VIEW)
    return page(request, actor, "campaigns/club/posts/announcement.html", {"post": post})


def announce(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form = AnnouncementForm(request.POST or None)
    if form.is_valid() and "preview" not in request.POST:
        services.post_announcement(actor, **form.cleaned_data)
        return redirect(actor.campaign)
    return page(request, actor, "campaigns/club/posts/announce.html", _editor(form))


def edit_announcement(
    request: HttpRequest, campaign_id: UUID, announcement_id: int
) -> HttpResponse:
    actor, post = announcement_for(request.user, campaign_id, announcement_id, Need.ARBITRATE)
    form = AnnouncementForm(request.POST or None, initial={"title": post.title, "text": post.text})
    if form.is_valid() and "preview" not in request.POST:
        with refusals_on(form):
            services.edit_announcement(actor, post, **form.cleaned_data)
            return redirect(post)
    return page(
        request, actor, "campaigns/club/posts/announce.html", _editor(form) | {"post": post}
    )


@require_POST
def delete_announcement(
    request: HttpRequest, campaign_id: UUID, announcement_id: int
) -> HttpResponse:
    services.delete_announcement(
        *announcement_for(request.user, campaign_id, announcement_id, Need.ARBITRATE)
    )
    messages.success(request, "The announcement is deleted.")
    return redirect("announcements", campaign_id)


def tell_tale(request: HttpRequest, battle_id: UUID, crew_id: UUID) -> HttpResponse:
    actor, side = own_side(request.user, battle_id, crew_id)
    tale = getattr(side, "tale", None)
    form = TaleForm(request.POST or None, initial={"text": tale and tale.text})
    if form.is_valid() and "preview" not in request.POST:
        with refusals_on(form):
            services.tell_tale(actor, side.battle, side.crew, form.cleaned_data["text"])
            return redirect(f"{side.battle.get_absolute_url()}#stories")
    context = _editor(form) | {"battle": side.battle, "crew": side.crew, "post": tale}
    return page(request, actor, "campaigns/club/posts/tell.html", context)


@require_POST
def remove_tale(request: HttpRequest, battle_id: UUID, crew_id: UUID) -> HttpResponse:
    actor, side = own_side(request.user, battle_id, crew_id)
    services.remove_tale(actor, side.battle, side.crew)
    messages.success(request, "The story is removed.")
    return redirect(side.battle)


def _editor(form: Form) -> dict[str, Any]:
    return {"form": form, "preview": to_html(form.cleaned_data["text"]) if form.is_valid() else ""}
