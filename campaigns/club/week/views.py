from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.club.week import reminders, selectors
from campaigns.core.access import Need, actor_in
from campaigns.core.pages import page
from rules.engine.refusal import Conflict
from web.responses import has_seen, unchanged


@require_safe
def week(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.MEMBER)
    if has_seen(request, actor.campaign.version):
        return unchanged()
    late = selectors.hold_ups(actor.campaign)
    guests, unmailed = selectors.out_of_reach(late) if actor.arbitrates else ([], [])
    context = {
        "stamp": actor.campaign.version,
        "late": late,
        "guests": guests,
        "unmailed": unmailed,
        "text": selectors.as_text(selectors.HEADING, late),
    }
    return page(request, actor, "campaigns/club/week/week.html", context)


@require_POST
def nudge(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    try:
        sent = reminders.nudge(actor_in(request.user, campaign_id, Need.ARBITRATE))
    except Conflict as conflict:
        messages.error(request, conflict.message)
        return redirect("week", campaign_id)
    if sent.reminded:
        names = dict.fromkeys(e.crew.name if e.crew else "the arbitrator" for e in sent.reminded)
        messages.success(request, f"A reminder has gone out for {', '.join(names)}.")
    if sent.guests:
        guests = "; ".join(map(str, sent.guests))
        news = f"Guests get no reminder, so tell them yourself or act for them: {guests}."
        messages.info(request, news)
    return redirect("week", campaign_id)
