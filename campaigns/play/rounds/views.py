from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.access import Need, Seat, round_for, seat_in
from campaigns.core.pages import cleaned, page, refusals_on
from campaigns.play.battles.forms import pairing_query
from campaigns.play.rounds import drafting, planning, repairing, selectors
from campaigns.play.rounds.forms import MatchForm, PairForm, VersionForm
from campaigns.play.rounds.planning_views import set_up_page
from campaigns.play.rounds.wins import doubts
from campaigns.play.standings.strip import round_strip
from rules.engine.refusal import Conflict
from web.responses import has_seen, unchanged


@require_safe
def schedule(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_in(request.user, campaign_id, Need.VIEW)
    if has_seen(request, seat.campaign.version):
        return unchanged()
    if not seat.campaign.is_scheduled:
        return set_up_page(request, seat)
    rounds = list(selectors.with_progress(seat.campaign.rounds.all()))
    lines = selectors.lines(seat.campaign, rounds)
    strip = round_strip(seat.campaign, rounds)
    context = {"lines": lines, "season": strip, "stamp": seat.campaign.version}
    return page(request, seat, "campaigns/play/rounds/schedule.html", context)


@require_safe
def round_page(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    seat, round_ = round_for(request.user, campaign_id, number, Need.VIEW)
    if has_seen(request, seat.campaign.version):
        return unchanged()
    (line,) = selectors.lines(seat.campaign, [round_])
    context: dict[str, object] = {
        "round": round_,
        "stamp": seat.campaign.version,
        "line": line,
        "matches": [(match, _form_query(seat, match)) for match in line.matches],
    }
    if round_.is_drafted:
        crews, table = planning.players(seat.campaign), drafting.table_of(round_)
        order, by_id = drafting.peers(round_, crews), {str(crew.pk): crew for crew in crews}
        earlier = selectors.with_progress(seat.campaign.rounds.filter(number__lt=number))
        context |= {
            "table": table,
            "order": [(by_id[peer.id], peer.wins, peer in table.unseated) for peer in order],
            "note": table.specials.draft_note(order) if round_.order else "",
            "choices": table.choices() if round_.picker and seat.controls(round_.picker) else [],
            "unfinished": [each for each in earlier if not selectors.is_over(each)],
            "doubts": doubts(seat.campaign, round_, crews) if round_.picker else [],
            "has_newcomers": any(key not in round_.order for key in by_id),
            "can_undo": any(match.fixture.pick_number for match in line.matches),
        }
    return page(request, seat, "campaigns/play/rounds/round.html", context)


@require_POST
def open_draft(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    seat, round_ = round_for(request.user, campaign_id, number, Need.ARBITRATE)
    drafting.open_draft(seat, round_)
    return redirect(round_)


@require_POST
def pick(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    seat, round_ = round_for(request.user, campaign_id, number, Need.PLAY)
    opponents = [value for name, value in request.POST.dict().items() if name.startswith("seat")]
    try:
        drafting.pick(
            seat, round_, opponents=[*map(str, opponents)], **cleaned(MatchForm(request.POST))
        )
    except Conflict as conflict:
        messages.error(request, conflict.message)
    return redirect(round_)


@require_POST
def undo_pick(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    seat, round_ = round_for(request.user, campaign_id, number, Need.ARBITRATE)
    drafting.undo_pick(seat, round_, **cleaned(VersionForm(request.POST)))
    return redirect(round_)


def pair(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    seat, round_ = round_for(request.user, campaign_id, number, Need.ARBITRATE)
    form = PairForm(request.POST or None, round_)
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            repairing.pair(seat, round_, data["version"], list(data["crews"]), data.get("scenario"))
            return redirect(round_)
    return page(request, seat, "campaigns/play/rounds/pair.html", {"form": form, "round": round_})


@require_POST
def unpair(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    seat, round_ = round_for(request.user, campaign_id, number, Need.ARBITRATE)
    repairing.unpair(seat, round_, **cleaned(MatchForm(request.POST)))
    return redirect(round_)


def _form_query(seat: Seat, match: selectors.Match) -> str:
    """What fills in the form that starts a match, for someone who may start it."""
    if match.fixture.battle_id or not any(map(seat.controls, match.crews)):
        return ""
    crews = sorted(match.crews, key=lambda crew: not seat.owns(crew))
    return pairing_query(crews, fixture=match.fixture.pk)
