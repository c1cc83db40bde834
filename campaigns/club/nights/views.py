from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from campaigns.club.calendar.feed import address_for
from campaigns.club.nights import selectors, services, tables
from campaigns.club.nights.forms import AnswerForm, DatesForm, NightForm, SeatingForm, TablesForm
from campaigns.club.nights.selectors import NightTable
from campaigns.core import events
from campaigns.core.access import Actor, Need, actor_in, row_for
from campaigns.core.pages import cleaned, page, refusals_on
from campaigns.models import Challenge, Night
from campaigns.play.battles.forms import pairing_query
from rules.engine.refusal import Refusal
from web.names import alphabetical
from web.responses import has_seen, unchanged

PAST_NIGHTS = 12


@require_safe
def night_list(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.MEMBER)
    nights = actor.campaign.nights.annotate(
        coming=Count("attendance", filter=Q(attendance__is_coming=True))
    ).order_by("starts_at")
    to_come = selectors.upcoming().values("pk")
    context = {
        "upcoming": nights.filter(pk__in=to_come),
        "past": nights.exclude(pk__in=to_come).reverse()[:PAST_NIGHTS],
        "link": address_for(request, actor),
    }
    return page(request, actor, "campaigns/club/nights/list.html", context)


def arrange(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form = DatesForm(request.POST or None)
    with timezone.override(actor.campaign.time_zone), refusals_on(form):
        if form.is_valid():
            return redirect(services.arrange(actor, services.Dates(**form.given())))
    return page(request, actor, "campaigns/club/nights/arrange.html", {"form": form})


@require_safe
def night_page(request: HttpRequest, night_id: UUID) -> HttpResponse:
    actor, night = row_for(request.user, Night, night_id, Need.MEMBER)
    campaign = actor.campaign
    if has_seen(request, campaign.version):
        return unchanged()
    evening = selectors.evening_of(night)
    said = [(evening.unsaid, ""), (evening.coming, "yes"), (evening.away, "no")]
    answers = sorted(
        ((c, a) for crews, a in said for c in crews), key=lambda e: alphabetical(e[0].name)
    )
    context = {
        "night": night,
        "evening": evening,
        "stamp": campaign.version,
        "answers": answers,
        "own": next((each for each in answers if actor.owns(each[0])), None),
        "tables": [(table, _report_query(actor, table)) for table in evening.tables],
        "offers_three_way": campaign.game.most_sides > 2 and evening.needs_a_third,
        "events": events.in_force(campaign),
    }
    return page(request, actor, "campaigns/club/nights/night.html", context)


def change(request: HttpRequest, night_id: UUID) -> HttpResponse:
    actor, night = row_for(request.user, Night, night_id, Need.ARBITRATE)
    if "call_off" in request.POST:
        services.call_off(actor, night, and_later=request.POST["call_off"] == "later")
        messages.success(request, "It is called off, and the players are told.")
        return redirect("nights", actor.campaign.pk)
    form = NightForm(request.POST or None, initial=model_to_dict(night))
    with timezone.override(actor.campaign.time_zone), refusals_on(form):
        if form.is_valid():
            services.move(actor, night, **form.cleaned_data)
            return redirect(night)
    return page(request, actor, "campaigns/club/nights/change.html", {"form": form, "night": night})


@require_POST
def attend(request: HttpRequest, night_id: UUID) -> HttpResponse:
    actor, night = row_for(request.user, Night, night_id, Need.PLAY)
    given = cleaned(AnswerForm(request.POST, actor))
    crew = given["crew"] or actor.campaign.crews.entered().filter(owner=actor.user).first()
    if crew is None:
        raise PermissionDenied(f"You have no {actor.campaign.game.words.crew} to answer for.")
    services.answer(actor, night, crew, is_coming := given["coming"] == "yes")
    back = request.POST.get("next", "")
    if not url_has_allowed_host_and_scheme(back, None) or not back.startswith("/"):
        return redirect(night)
    messages.success(request, f"You are down as {'coming' if is_coming else 'away'} on {night}.")
    return HttpResponseRedirect(back)


@require_POST
def pair(request: HttpRequest, night_id: UUID) -> HttpResponse:
    return _seat(request, night_id, tables.pair)


@require_POST
def fit_in(request: HttpRequest, night_id: UUID) -> HttpResponse:
    return _seat(request, night_id, tables.fit_in)


def set_tables(request: HttpRequest, night_id: UUID) -> HttpResponse:
    actor, night = row_for(request.user, Night, night_id, Need.ARBITRATE)
    form = TablesForm(request.POST or None, selectors.evening_of(night))
    if form.is_valid():
        with refusals_on(form):
            tables.set_by_hand(actor, night, form.tables(), form.cleaned_data["version"])
            return redirect(night)
    return page(request, actor, "campaigns/club/nights/tables.html", {"form": form, "night": night})


def _seat(request: HttpRequest, night_id: UUID, service: Callable[..., None]) -> HttpResponse:
    actor, night = row_for(request.user, Night, night_id, Need.ARBITRATE)
    try:
        service(actor, night, **cleaned(SeatingForm(request.POST)))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(night)


def _report_query(actor: Actor, table: NightTable) -> str:
    """What fills in a table's report, for someone who may file it."""
    if table.battle or not any(map(actor.controls, table.crews)):
        return ""
    crews = sorted(table.crews, key=lambda crew: (not actor.owns(crew), crew.is_non_player))
    agreed = actor.campaign.challenges.filter(
        status=Challenge.Status.ACCEPTED, challenger__in=crews, challenged__in=crews
    )
    stake = agreed.exclude(stake=None).values_list("stake", flat=True).last()
    return pairing_query(crews, **{"stake": stake} if stake else {})
