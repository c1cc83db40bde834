from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.access import Need, actor_in
from campaigns.core.pages import page
from campaigns.models import Approval, Battle, Campaign
from campaigns.play.battles import approval
from campaigns.site import todo
from campaigns.site.desk import selectors, services
from web.inputs import number
from web.limits import limits_of
from web.responses import has_seen, unchanged


class PolicyForm(forms.Form):
    approval = forms.ChoiceField(
        label="Approving reports", choices=Approval, widget=forms.RadioSelect
    )
    approval_hours = forms.IntegerField(
        label="The delay, in hours", **limits_of(Campaign, "approval_hours")
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data, initial=model_to_dict(campaign))
        words = campaign.game.words
        if purse := campaign.game.purse:
            self.fields["catch_up"] = forms.IntegerField(
                label=f"Catch-up grant: {purse.label} for each {words.battle} missed",
                help_text=f"Our idea, not a rule. A {words.crew} founded late gets this for each "
                f"{words.battle} that the others have played on average, to spend at once.",
                **limits_of(Campaign, "catch_up"),
            )


@require_safe
def desk(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    finished = actor.campaign.tables.filter(table__is_over=True)  # A table has a lock of its own.
    if has_seen(request, stamp := f"{actor.campaign.version}-{finished.count()}"):
        return unchanged()
    queue = selectors.queue(actor.campaign)
    ready = [each for each in queue if each.is_ready]
    disputed = [each for each in queue if each.battle.status == Battle.Status.DISPUTED]
    context = {
        "stamp": stamp,
        "ready": ready,
        "disputed": disputed,
        "todos": [task for task in todo.at_the_desk(actor) if not task.is_queued],
        "held_up": [each for each in queue if each not in ready and each not in disputed],
    }
    return page(request, actor, "campaigns/site/desk/desk.html", context)


@require_POST
def approve_many(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    unsettled = actor.campaign.battles.exclude(status__in=Battle.SETTLED).values_list(
        "pk", flat=True
    )
    ticked = {pk: number(request.POST.get(str(pk), "")) for pk in unsettled}
    revisions = {pk: revision for pk, revision in ticked.items() if isinstance(revision, int)}
    approved, refused = approval.approve_many(actor, revisions)
    for reason in refused:
        messages.error(request, reason)
    messages.info(request, f"Approved: {', '.join(map(str, approved)) or 'nothing'}.")
    return redirect("desk", campaign_id)


def policy(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form = PolicyForm(request.POST or None, actor.campaign)
    if form.is_valid():
        services.set_policy(actor, services.Policy(**form.cleaned_data))
        messages.success(request, "Saved.")
        return redirect("desk", campaign_id)
    return page(request, actor, "campaigns/site/desk/policy.html", {"form": form})
