from functools import partial
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts import signing_up
from accounts.models import SignUp, User
from campaigns.club.people import consequences, services
from campaigns.club.people.confirming import Question, confirming
from campaigns.core.access import Actor, Need, actor_in, crew_for, member_for, row_for, signed_in
from campaigns.core.pages import cleaned, page
from campaigns.models import Campaign, Invite, Role
from rosters.models import Crew
from web.links import shared_link
from web.names import Alphabetical


class WhichForm(forms.Form):
    def __init__(self, data: QueryDict, campaign: Campaign) -> None:
        super().__init__(data)
        self.fields["crew"] = forms.ModelChoiceField(campaign.crews.all(), required=False)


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
            if crew.is_guests
        ],
        "non_players": [crew for crew in crews if crew.is_non_player and crew.is_in_play],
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
    campaign, as_player = invite.campaign, invite.role == Role.PLAYER
    user = request.user if isinstance(request.user, User) else None
    form = None if user or signing_up.policy() == SignUp.CLOSED else signing_up.form_for(request)
    if request.method == "POST" and (not form or form.is_valid()):
        crew = cleaned(WhichForm(request.POST, campaign))["crew"]
        user = signing_up.sign_up(request, form) if form else signed_in(request.user)
        services.join(user, invite, crew)
        messages.success(request, f"{crew.name} is yours." if crew else f"Welcome to {campaign}.")
        return redirect(services.first_stop(user, invite))
    may_claim = as_player and not (user and campaign.crews.entered().filter(owner=user).exists())
    guests = campaign.crews.unclaimed() if may_claim and (user or form) else ()
    context = {"invited_to": campaign, "as_player": as_player, "guests": guests, "form": form}
    status = 400 if form and form.errors else 200
    return render(request, "campaigns/club/people/join.html", context, status=status)


@require_POST
def say_mine(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    _, crew = row_for(request.user, Crew, crew_id, Need.PLAY)
    services.claim(signed_in(request.user), crew)
    messages.success(request, f"{crew.name} is yours.")
    return redirect(crew)


@require_POST
def hand_back(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.ARBITRATE)
    services.hand_back(actor, crew)
    return _done(request, actor, f"{crew.name} is a guest’s again.")


def claim(request: HttpRequest, code: str) -> HttpResponse:
    crews = Crew.objects.select_related("campaign").filter(is_non_player=False)
    crew = crews.filter(claim_code=code).first()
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
