from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.access import Need, actor_in, row_for
from campaigns.core.pages import cleaned, page, refusals_on
from campaigns.models import Trade
from campaigns.play.trades import selectors, services
from campaigns.play.trades.forms import AcceptanceForm, PartnersForm, TradeForm
from rules.engine.refusal import Refusal
from web.responses import has_seen, unchanged

A_PAGE = 20


@require_safe
def trade_list(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    trades = Paginator(selectors.trades_seen_by(actor), A_PAGE).get_page(request.GET.get("page"))
    return page(request, actor, "campaigns/play/trades/list.html", {"listing": trades})


def propose(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.PLAY)
    if not actor.campaign.game.trading:
        raise Refusal(f"{actor.campaign.game.name} has nothing to trade.")
    is_chosen = "partner" in request.GET and "crew" in request.GET
    partners = PartnersForm(request.GET if is_chosen else None, actor, request.GET.dict())
    if not partners.is_valid():
        return page(request, actor, "campaigns/play/trades/partners.html", {"form": partners})
    crews = partners.cleaned_data["crew"], partners.cleaned_data["partner"]
    form = TradeForm(request.POST or None, actor.campaign, crews)
    if form.is_valid():
        with refusals_on(form):
            gives, note, as_offer = form.gives(), form.cleaned_data["note"], "offer" in request.POST
            return redirect(
                services.propose(actor, gives, form.request_id(), note, as_offer=as_offer)
            )
    return page(request, actor, "campaigns/play/trades/propose.html", {"form": form})


@require_safe
def trade_page(request: HttpRequest, trade_id: UUID) -> HttpResponse:
    actor, trade = selectors.trade_for(request.user, trade_id)
    if has_seen(request, actor.campaign.version):
        return unchanged()
    own = [party for party in trade.parties.all() if actor.controls(party.crew)]
    context = {"trade": trade, "own": own, "stamp": actor.campaign.version}
    return page(request, actor, "campaigns/play/trades/trade.html", context)


@require_POST
def accept(request: HttpRequest, trade_id: UUID) -> HttpResponse:
    actor, trade = row_for(request.user, Trade, trade_id, Need.PLAY)
    services.accept(actor, trade, **cleaned(AcceptanceForm(request.POST, actor.campaign)))
    return redirect(trade)


@require_POST
def call_off(request: HttpRequest, trade_id: UUID) -> HttpResponse:
    actor, trade = row_for(request.user, Trade, trade_id, Need.PLAY)
    services.call_off(actor, trade)
    return redirect(trade)
