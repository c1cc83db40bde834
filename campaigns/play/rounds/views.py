from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.access import Actor, Need, actor_in, round_for
from campaigns.core.pages import cleaned, page, refusals_on
from campaigns.play.battles.forms import pairing_query
from campaigns.play.rounds import drafting, planning, redrawing, repairing, selectors
from campaigns.play.rounds.forms import MatchForm, PairForm, VersionForm
from campaigns.play.rounds.planning_views import set_up_page
from campaigns.play.rounds.wins import doubts
from campaigns.play.standings.strip import round_strip
from rules.engine.refusal import Conflict
from web.responses import has_seen, unchanged


@require_safe
def schedule(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    if has_seen(request, actor.campaign.version):
        return unchanged()
    if not actor.campaign.is_scheduled:
        return set_up_page(request, actor)
    rounds = list(selectors.with_progress(actor.campaign.rounds.all()))
    lines = selectors.lines(actor.campaign, rounds)
    strip = round_strip(actor.campaign, rounds)
    context = {"lines": lines, "season": strip, "stamp": actor.campaign.version}
    return page(request, actor, "campaigns/play/rounds/schedule.html", context)


def redraw(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    if request.method == "POST":
        redrawing.redraw(actor)
        return redirect("schedule", campaign_id)
    return page(request, actor, "campaigns/play/rounds/redraw.html", {})


@require_safe
def round_page(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    actor, round_ = round_for(request.user, campaign_id, number, Need.VIEW)
    if has_seen(request, actor.campaign.version):
        return unchanged()
    (line,) = selectors.lines(actor.campaign, [round_])
    context: dict[str, object] = {
        "round": round_,
        "stamp": actor.campaign.version,
        "line": line,
        "matches": [(match, _form_query(actor, match)) for match in line.matches],
    }
    if round_.is_drafted:
        crews, table = planning.players(actor.campaign), drafting.draft_of(round_)
        order, by_id = drafting.peers(round_, crews), {str(crew.pk): crew for crew in crews}
        earlier = selectors.with_progress(actor.campaign.rounds.filter(number__lt=number))
        context |= {
            "table": table,
            "order": [(by_id[peer.id], peer.wins, peer in table.unseated) for peer in order],
            "note": table.specials.draft_note(order) if round_.order else "",
            "choices": table.choices() if round_.picker and actor.controls(round_.picker) else [],
            "unfinished": [each for each in earlier if not selectors.is_over(each)],
            "doubts": doubts(actor.campaign, round_, crews) if round_.picker else [],
            "has_newcomers": any(key not in round_.order for key in by_id),
            "can_undo": any(match.fixture.pick_number for match in line.matches),
        }
    return page(request, actor, "campaigns/play/rounds/round.html", context)


@require_POST
def open_draft(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    actor, round_ = round_for(request.user, campaign_id, number, Need.ARBITRATE)
    drafting.open_draft(actor, round_)
    return redirect(round_)


@require_POST
def pick(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    actor, round_ = round_for(request.user, campaign_id, number, Need.PLAY)
    opponents = [value for name, value in request.POST.dict().items() if name.startswith("seat")]
    try:
        drafting.pick(
            actor, round_, opponents=[*map(str, opponents)], **cleaned(MatchForm(request.POST))
        )
    except Conflict as conflict:
        messages.error(request, conflict.message)
    return redirect(round_)


@require_POST
def undo_pick(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    actor, round_ = round_for(request.user, campaign_id, number, Need.ARBITRATE)
    drafting.undo_pick(actor, round_, **cleaned(VersionForm(request.POST)))
    return redirect(round_)


def pair(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    actor, round_ = round_for(request.user, campaign_id, number, Need.ARBITRATE)
    form = PairForm(request.POST or None, round_)
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            repairing.pair(
                actor, round_, data["version"], list(data["crews"]), data.get("scenario")
            )
            return redirect(round_)
    return page(request, actor, "campaigns/play/rounds/pair.html", {"form": form, "round": round_})


@require_POST
def unpair(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    actor, round_ = round_for(request.user, campaign_id, number, Need.ARBITRATE)
    repairing.unpair(actor, round_, **cleaned(MatchForm(request.POST)))
    return redirect(round_)


def _form_query(actor: Actor, match: selectors.Match) -> str:
    """What fills in the form that starts a match, for someone who may start it."""
    if match.fixture.battle_id or not any(map(actor.controls, match.crews)):
        return ""
    crews = sorted(match.crews, key=lambda crew: not actor.owns(crew))
    return pairing_query(crews, fixture=match.fixture.pk)
