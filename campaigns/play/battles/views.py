from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.core import events
from campaigns.core.access import Actor, Need, actor_in, battle_for
from campaigns.core.locking import locked
from campaigns.core.pages import cleaned, page, refusals_on
from campaigns.models import Battle, LiveBattle, Sequence
from campaigns.play.battles import forms, meetings, reporting, selectors, services, timing
from campaigns.play.battles.selectors import next_to_approve
from campaigns.play.bounties import services as bounties
from campaigns.play.tables.selectors import unreported
from campaigns.sequences.watching import watch
from rosters.models import Crew
from rules.engine.refusal import Conflict
from web.prepared import first
from web.responses import has_seen, unchanged

BATTLES_A_PAGE = 30


@require_safe
def battle_list(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    battles = selectors.battles_of(actor.campaign)
    settled = Paginator(battles.filter(status__in=Battle.SETTLED), BATTLES_A_PAGE)
    context = {
        "unsettled": battles.exclude(status__in=Battle.SETTLED).order_by("number"),
        "tables": unreported([actor.campaign]),
        "playing": actor.campaign.live_battles.open() if actor.campaign.game.live else (),
        "settled": settled.get_page(request.GET.get("page")),
    }
    return page(request, actor, "campaigns/play/battles/list.html", context)


def set_up(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    timing.check_takes_reports(actor.campaign)
    form = forms.SetUpForm(request.POST or None, actor, request.POST or request.GET)
    if form.is_valid():
        with refusals_on(form):
            battle = reporting.set_up(actor, form.sides(), form.details(), *form.identity())
            return redirect(battle)
    return page(request, actor, "campaigns/play/battles/set_up.html", {"form": form})


@require_POST
def get_ready(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    return _open_sequence(request, battle_id, meetings.get_ready)


def report(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    if not actor.campaign.battles.filter(status=Battle.Status.SCHEDULED).exists():
        timing.check_takes_reports(actor.campaign)
    form = forms.ReportForm(request.POST or None, actor, request.POST or request.GET)
    if form.is_valid():
        with refusals_on(form):
            crews = form.sides()
            with locked(actor.campaign):
                battle = reporting.report(actor, crews, form.outcome(), *form.identity())
                for bounty in form.cleaned_data.get("bounties", ()):
                    bounties.claim(actor, bounty, battle, crews[0])
            # A side that is not free to start yet is told why on the battle's page.
            with suppress(Conflict):
                if actor.owns(crews[0]):
                    return redirect(services.confirm(actor, battle, crews[0]))
            return redirect(battle)
    return page(request, actor, "campaigns/play/battles/report.html", {"form": form})


@require_safe
def battle_page(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    actor, battle = battle_for(request.user, battle_id, Need.VIEW)
    stamp = f"{actor.campaign.version}-{watch(battle).stamp}"
    if has_seen(request, stamp):
        return unchanged()
    review = selectors.review(battle)
    sides = sorted(review.sides, key=lambda each: not actor.owns(each.side.crew))
    crews = [each.side.crew for each in sides]
    briefings = meetings.briefings(battle, [each.side for each in sides])
    context = {
        "battle": battle,
        "review": review,
        "sides": [(each, briefings.get(each.side.crew_id)) for each in sides],
        "details": meetings.described(battle, crews),
        "agreed": _agreed(battle, crews) if battle.is_scheduled else "",
        "events": events.around(actor.campaign, battle),
        "bounties": bounties.offers_in(actor, battle, [each.side for each in sides]),
        "live": battle.live.exclude(status=LiveBattle.Status.CALLED_OFF).first(),
        "stamp": stamp,
        "controlled": [crew for crew in crews if actor.controls(crew)],
    }
    return page(request, actor, "campaigns/play/battles/battle.html", context)


@require_safe
def rolls(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    """The panel of the other sides' dice that the wizard polls."""
    actor, battle = battle_for(request.user, battle_id, Need.MEMBER)
    crew = cleaned(forms.SideForm(request.GET, battle))["crew"]
    watched = watch(battle, apart_from=crew)
    if has_seen(request, watched.stamp):
        return unchanged()
    context = {"watch": watched, "battle": battle, "crew": crew}
    return page(request, actor, "campaigns/play/battles/_watch.html", context)


@require_POST
def confirm(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    return _open_sequence(request, battle_id, services.confirm)


def dispute(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    actor, battle = own_battle(request, battle_id)
    form = forms.DisputeForm(request.POST or None, battle, initial=request.GET.dict())
    if form.is_valid():
        with refusals_on(form):
            services.dispute(actor, battle, form.cleaned_data["crew"], form.cleaned_data["reason"])
            messages.success(request, "Disputed. The arbitrator will see it on their home page.")
            return redirect(battle)
    return _asking(request, actor, battle, "dispute", form)


def edit_result(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    actor, battle = own_battle(request, battle_id)
    form = forms.EditResultForm(request.POST or None, actor, battle, services.sides_of(battle))
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            reporting.edit_result(actor, battle, data["revision"], form.outcome(), data["reason"])
            return redirect(battle)
    return _asking(request, actor, battle, "edit", form)


@require_POST
def approve(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    actor, battle = battle_for(request.user, battle_id, Need.ARBITRATE)
    services.approve(actor, battle, cleaned(forms.RevisionForm(request.POST))["revision"])
    messages.success(request, f"{battle} is approved, and counts in the standings.")
    following = first(next_to_approve(actor.campaign))
    return redirect("battle", following) if following else redirect(actor.campaign)


def send_back(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    actor, battle = battle_for(request.user, battle_id, Need.ARBITRATE)
    form = forms.ReturnForm(request.POST or None, initial={"revision": battle.revision})
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            services.send_back(actor, battle, data["reason"], data["revision"])
            return redirect(battle)
    return _asking(request, actor, battle, "return", form)


def go_on_without(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    actor, battle = battle_for(request.user, battle_id, Need.ARBITRATE)
    form = forms.WithoutForm(request.POST or None, battle, initial=request.GET.dict())
    if form.is_valid():
        with refusals_on(form):
            services.go_on_without(actor, battle, **form.cleaned_data)
            return redirect(battle)
    return _asking(request, actor, battle, "without", form)


def _open_sequence(
    request: HttpRequest, battle_id: UUID, begin: Callable[[Actor, Battle, Crew], Sequence]
) -> HttpResponse:
    """If something else comes first, say so on the page that lists what is waiting."""
    actor, battle = battle_for(request.user, battle_id, Need.PLAY)
    crew = cleaned(forms.SideForm(request.POST, battle))["crew"]
    try:
        return redirect(begin(actor, battle, crew))
    except Conflict as conflict:
        messages.error(request, conflict.message)
        return redirect("campaign" if actor.owns(crew) else "battles", actor.campaign.pk)


def _agreed(battle: Battle, crews: list[Crew]) -> str:
    """The query that fills a form in with what was agreed when the battle was set up."""
    details = {f"{meetings.DETAILS}.{key}": value for key, value in battle.details.items()}
    return forms.pairing_query(crews, **details)


def own_battle(request: HttpRequest, battle_id: UUID) -> tuple[Actor, Battle]:
    actor, battle = battle_for(request.user, battle_id, Need.PLAY)
    if not actor.arbitrates and not battle.sides.filter(crew__owner=actor.user).exists():
        raise PermissionDenied("Only those who fought, or the arbitrator, can do that.")
    return actor, battle


def _asking(
    request: HttpRequest, actor: Actor, battle: Battle, name: str, form: Form
) -> HttpResponse:
    return page(
        request, actor, f"campaigns/play/battles/{name}.html", {"battle": battle, "form": form}
    )
