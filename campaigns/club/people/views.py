from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.club.people import consequences, services
from campaigns.club.people.confirming import Question, confirming
from campaigns.core.access import Actor, Need, actor_in, member_for, signed_in
from campaigns.core.pages import page
from campaigns.models import Invite, Role
from rosters.models import Crew
from web.links import shared_link
from web.names import Alphabetical


@require_safe
def people(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.MEMBER)
    campaign, link = actor.campaign, partial(shared_link, request)
    crews = list(campaign.crews.order_by("created_at"))
    members = campaign.members.select_related("user").order_by(
        "role", Alphabetical("user__username")
    )
    invites = {invite.role: invite for invite in campaign.invites.all() if actor.arbitrates}
    context = {
        "members": [(m, [crew for crew in crews if crew.owner_id == m.user_id]) for m in members],
        "guests": [
            (crew, link(reverse("claim", args=[crew.claim_code])) if actor.arbitrates else "")
            for crew in crews
            if crew.owner_id is None
        ],
        "invites": [
            (
                role,
                invites.get(role),
                link(invites[role].get_absolute_url()) if role in invites else "",
            )
            for role in services.INVITED_ROLES
        ],
        "roles": services.ASSIGNED_ROLES,
        "may_assign": actor.may(Need.OWN),
    }
    return page(request, actor, "campaigns/club/people/people.html", context)


@require_POST
def open_invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.open_invite(actor, request.POST.get("role", ""))
    return redirect("people", campaign_id)


@require_POST
def revoke_invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.revoke_invite(actor, request.POST.get("code", "").replace("\0", ""))
    messages.success(request, "That link no longer works.")
    return redirect("people", campaign_id)


def set_role(request: HttpRequest, member_id: int) -> HttpResponse:
    actor, member = member_for(request.user, member_id, Need.OWN)
    role = request.GET.get("role") or request.POST.get("role", "")

    def act() -> HttpResponse:
        services.set_role(actor, member, role)
        return _done(request, actor, f"{member.user} is now a {role}.")

    question = Question(
        f"Make {member.user} a {role}?", f"Make {role}", partial(consequences.of_role, member, role)
    )
    return confirming(request, actor, member, question, act)


def hand_over(request: HttpRequest, member_id: int) -> HttpResponse:
    actor, member = member_for(request.user, member_id, Need.OWN)

    def act() -> HttpResponse:
        services.hand_over(actor, member)
        return _done(request, actor, f"{member.user} is now the arbitrator, and you a deputy.")

    title = f"Hand the campaign over to {member.user}?"
    question = Question(title, "Hand it over", partial(consequences.of_handing_over, member))
    return confirming(request, actor, member, question, act)


def remove(request: HttpRequest, member_id: int) -> HttpResponse:
    actor, member = member_for(request.user, member_id, Need.OWN)

    def act() -> HttpResponse:
        services.remove(actor, member)
        return _done(request, actor, f"{member.user} has been removed.")

    question = Question(
        f"Remove {member.user}?", "Remove", partial(consequences.of_removal, member)
    )
    return confirming(request, actor, member, question, act)


def leave(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.MEMBER)
    member = services.member_at(actor)

    def act() -> HttpResponse:
        services.leave(actor)
        messages.success(request, f"You have left {actor.campaign}.")
        return redirect("home")

    question = Question(
        f"Leave {actor.campaign}?", "Leave", partial(consequences.of_leaving, member)
    )
    return confirming(request, actor, member, question, act)


def _done(request: HttpRequest, actor: Actor, news: str) -> HttpResponse:
    messages.success(request, news)
    return redirect("people", actor.campaign.pk)


def join(request: HttpRequest, code: str) -> HttpResponse:
    """The code is the permission: whoever holds it may join."""
    invite = Invite.objects.select_related("campaign").filter(code=code).first()
    if invite is None:
        return render(request, "campaigns/club/people/expired.html", status=404)
    if request.method == "POST":
        services.join(signed_in(request.user), invite)
        messages.success(request, f"Welcome to {invite.campaign}.")
        return redirect(invite.campaign)
    context = {"invited_to": invite.campaign, "as_player": invite.role == Role.PLAYER}
    return render(request, "campaigns/club/people/join.html", context)


def claim(request: HttpRequest, code: str) -> HttpResponse:
    crew = Crew.objects.select_related("campaign").filter(claim_code=code).first()
    if crew is None or (crew.owner_id and crew.owner_id != request.user.pk):
        return render(request, "campaigns/club/people/expired.html", status=404)
    if request.method == "POST":
        services.claim(signed_in(request.user), crew)
        messages.success(request, f"{crew.name} is yours.")
    if crew.owner_id:
        return redirect(crew)
    return render(
        request, "campaigns/club/people/join.html", {"invited_to": crew.campaign, "crew": crew}
    )
