from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from accounts.tokens import owner_of
from campaigns.club.gallery.forms import CroppedForm, LoreForm, PictureForm
from campaigns.club.posts.access import own_side
from campaigns.club.posts.services import illustrate
from campaigns.core.access import Actor, Need, actor_in, crew_for, fighter_for, picture_for
from campaigns.core.pages import page, refusals_on
from campaigns.core.pictures import files, services
from campaigns.core.pictures.selectors import gallery_of
from campaigns.core.pictures.services import Kind, Subject
from campaigns.play.crews import keepsakes
from campaigns.play.map import services as maps
from rosters.models import Crew, Fighter
from web.photos import MB

PICTURES_A_PAGE = 36


@require_safe
def picture(request: HttpRequest, picture_id: UUID, *, small: bool = False) -> HttpResponse:
    """The API gives this address too, so it takes a token as well as a sign-in."""
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    _, found = picture_for((token and owner_of(token)) or request.user, picture_id, Need.VIEW)
    try:
        content = files.path_of(found.small if small else found.large).read_bytes()
    except FileNotFoundError:
        raise Http404 from None
    kept = {"Cache-Control": "private, max-age=604800, immutable"}
    return HttpResponse(content, content_type="image/webp", headers=kept)


@require_safe
def gallery(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    shown = Paginator(gallery_of(actor.campaign), PICTURES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "listing": shown,
        "pictures": [(each, services.may_remove(actor, each)) for each in shown],
        "used": services.bytes_in(actor.campaign) / MB,
        "most": services.MOST_MB_A_CAMPAIGN,
    }
    return page(request, actor, "campaigns/club/gallery/gallery.html", context)


@require_POST
def remove(request: HttpRequest, picture_id: UUID) -> HttpResponse:
    actor, found = picture_for(request.user, picture_id, Need.PLAY)
    services.remove(actor, found)
    messages.success(request, "The picture is removed.")
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours else found.crew or actor.campaign)


def crew_lore(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.PLAY, in_workshop=True)
    return _lore(request, actor, crew, None)


def fighter_lore(request: HttpRequest, fighter_id: UUID) -> HttpResponse:
    actor, fighter = fighter_for(request.user, fighter_id, Need.PLAY)
    return _lore(request, actor, fighter.crew, fighter)


def _lore(request: HttpRequest, actor: Actor, crew: Crew, fighter: Fighter | None) -> HttpResponse:
    subject = Subject(Kind.PHOTO if fighter else Kind.BANNER, crew, fighter)
    back = reverse("fighter", args=[crew.pk, fighter.pk]) if fighter else crew.get_absolute_url()
    written = keepsakes.written_of(actor, crew, fighter)
    form = LoreForm(
        request.POST or None,
        request.FILES or None,
        picture=subject.kind.label,
        has_notes=actor.owns(crew),
        initial=vars(written),
    )
    if form.is_valid():
        with refusals_on(form):
            raw, focus = form.cleaned_data.pop("file"), form.cleaned_data.pop("focus")
            if raw:
                services.add(actor, subject, raw, focus)
            keepsakes.write(actor, crew, fighter, **form.cleaned_data)
            return redirect(back)
    heading = f"{fighter or crew}: {subject.kind} and lore"
    return _upload(request, actor, subject, form=form, heading=heading, back=back)


def banner(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor, subject = actor_in(request.user, campaign_id, Need.ARBITRATE), Subject(Kind.BANNER)
    form = CroppedForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            services.add(actor, subject, form.cleaned_data["file"], form.cleaned_data["focus"])
            return redirect(actor.campaign)
    back = actor.campaign.get_absolute_url()
    return _upload(request, actor, subject, form=form, heading="The campaign’s banner", back=back)


def map_picture(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form = PictureForm(request.POST or None, request.FILES or None)
    back = reverse("edit_map", args=[campaign_id])
    if form.is_valid():
        with refusals_on(form):
            maps.lay_picture(actor, form.cleaned_data["file"])
            return redirect(back)
    lead = "The regions are drawn over it, and you can then move each to its place."
    context = {"form": form, "heading": "Use your own map", "back": back, "lead": lead}
    return _upload(request, actor, Subject(Kind.MAP), **context)


def story_picture(request: HttpRequest, battle_id: UUID, crew_id: UUID) -> HttpResponse:
    actor, side = own_side(request.user, battle_id, crew_id)
    form = PictureForm(request.POST or None, request.FILES or None)
    back = f"{side.battle.get_absolute_url()}#stories"
    if form.is_valid():
        with refusals_on(form):
            illustrate(actor, side, form.cleaned_data["file"])
            return redirect(back)
    subject, heading = Subject(Kind.STORY, side.crew, side=side), f"{side.battle} in pictures"
    return _upload(request, actor, subject, form=form, heading=heading, back=back)


def _upload(
    request: HttpRequest, actor: Actor, subject: Subject, **context: object
) -> HttpResponse:
    context["pictures"] = [(each, True) for each in subject.pictures_in(actor.campaign)]
    return page(request, actor, "campaigns/club/gallery/upload.html", context)
