from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaigns.core import events
from campaigns.core.access import Need, actor_in, challenge_for, crew_for
from campaigns.core.pages import cleaned, page, refusals_on
from campaigns.models import Challenge
from campaigns.play.battles.forms import pairing_query
from campaigns.play.battles.terms_form import NOTHING
from campaigns.play.challenges import selectors, services
from campaigns.play.challenges.forms import CallForm, TimeForm
from campaigns.play.challenges.scenarios import name_of, scenario_of
from campaigns.play.cycles import timetable
from campaigns.sequences.posted import Posted
from web.responses import has_seen, unchanged

A_PAGE = 20


@require_safe
def challenge_list(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    campaign = actor.campaign
    if has_seen(request, campaign.version):
        return unchanged()
    challenges = selectors.challenges_of(campaign)
    order = selectors.order_of(timetable.current_cycle(campaign))
    past = Paginator(challenges.exclude(status__in=Challenge.OPEN), A_PAGE)
    context = {
        "order": [(place, actor.controls(place.crew)) for place in order],
        "next_up": selectors.next_up(order),
        "open": challenges.filter(status__in=Challenge.OPEN).order_by("issued_at"),
        "past": past.get_page(request.GET.get("page")),
        "stamp": campaign.version,
    }
    return page(request, actor, "campaigns/play/challenges/list.html", context)


def issue(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    next_up = selectors.next_up(selectors.order_of(timetable.current_cycle(actor.campaign)))
    with timezone.override(actor.campaign.time_zone):
        form = CallForm(request.POST or None, actor, request.POST or request.GET, next_up)
        if form.is_valid():
            with refusals_on(form):
                return redirect(services.issue(actor, form.call()))
    return page(
        request, actor, "campaigns/play/challenges/issue.html", {"form": form, "next_up": next_up}
    )


@require_POST
def pass_turn(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.PLAY)
    services.pass_turn(actor, crew)
    return redirect("challenges", actor.campaign.pk)


@require_safe
def challenge_page(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    actor, challenge = challenge_for(request.user, challenge_id, Need.VIEW)
    if has_seen(request, actor.campaign.version):
        return unchanged()
    scenario, crews = scenario_of(challenge), challenge.crews
    agreed = {
        "stake": challenge.stake_id or NOTHING,
        "scenario": name_of(challenge),
    }
    context = {
        "challenge": challenge,
        "stamp": actor.campaign.version,
        "terms": selectors.terms_of(challenge),
        "events": events.during(actor.campaign, challenge.cycle_number)
        if challenge.is_open
        else (),
        "scenario": scenario,
        "live": (live := challenge.live.open().first()),
        "may_roll": not live and any(map(actor.controls, crews)),
        "is_rolled": all(line.faces for line in scenario),
        "excuse": selectors.why_declining_is_free(challenge),
        "issued_it": actor.controls(challenge.challenger),
        "answers_it": actor.controls(challenge.challenged),
        "time_form": TimeForm(initial={"starts_at": challenge.starts_at}),
        "report_query": pairing_query(sorted(crews, key=lambda c: not actor.owns(c)), **agreed),
    }
    return page(request, actor, "campaigns/play/challenges/challenge.html", context)


@require_POST
def accept(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    services.accept(*challenge_for(request.user, challenge_id, Need.PLAY))
    return redirect("challenge", challenge_id)


@require_POST
def decline(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    actor, challenge = challenge_for(request.user, challenge_id, Need.PLAY)
    services.decline(actor, challenge, only_if_free="only_if_free" in request.POST)
    return redirect("challenge", challenge_id)


@require_POST
def withdraw(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    services.withdraw(*challenge_for(request.user, challenge_id, Need.PLAY))
    return redirect("challenge", challenge_id)


@require_POST
def set_time(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    actor, challenge = challenge_for(request.user, challenge_id, Need.PLAY)
    with timezone.override(actor.campaign.time_zone):
        services.set_time(actor, challenge, **cleaned(TimeForm(request.POST)))
    return redirect(challenge)


@require_POST
def roll(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    actor, challenge = challenge_for(request.user, challenge_id, Need.PLAY)
    services.roll(actor, challenge, Posted(request.POST).faces, by_app="roll_all" in request.POST)
    return redirect(challenge)
