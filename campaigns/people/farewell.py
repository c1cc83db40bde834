"""Deleting an account. What it did in other people's campaigns stays."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from campaigns.access import signed_in
from campaigns.locking import locked
from campaigns.models import Campaign, Delivery, Member, Role
from campaigns.pages import refusals_on
from campaigns.people.services import hand_back_crews
from rules.engine.refusal import Conflict, Refusal
from scenarios.models import Table
from scenarios.services import disown
from web.rates import Rate

ATTEMPTS = Rate("tries at your password", 10, "hour")


def run_by(user: User) -> tuple[QuerySet[Campaign], QuerySet[Campaign]]:
    """The campaigns that a user arbitrates: those with other members, and those without."""
    others = Exists(Member.objects.filter(campaign=OuterRef("pk")).exclude(user=user))
    run = Campaign.objects.filter(members__user=user, members__role=Role.ARBITRATOR)
    return run.filter(others), run.filter(~others)


@transaction.atomic
def delete_account(user: User) -> None:
    """The row stays, emptied, so that the ledger still shows that one person did those things."""
    user.username = f"(left {user.pk})"  # Nobody can sign up with brackets.
    for member in user.memberships.select_related("campaign").order_by("campaign"):
        with locked(member.campaign, member):
            member.user = user
            if member.role != Role.ARBITRATOR:
                hand_back_crews(member)
                member.delete()
            elif member.campaign.members.exclude(pk=member.pk).exists():
                raise Conflict(f"First hand {member.campaign} over to another arbitrator.")
            else:
                Table.objects.filter(hosting__campaign=member.campaign).delete()
                member.campaign.delete()
    for own in (user.tokens, user.notices, Delivery.objects.filter(user=user)):
        own.all().delete()
    disown(user)
    user.email = user.unconfirmed_email = user.first_name = user.last_name = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.set_unusable_password()
    user.save()


class PasswordForm(forms.Form):
    password = forms.CharField(
        label="Your password", max_length=200, strip=False, widget=forms.PasswordInput
    )


def delete_page(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request.user), PasswordForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            ATTEMPTS.spend(request)
            if not user.check_password(form.cleaned_data["password"]):
                raise Refusal("That is not your password.", field="password")
            delete_account(User.objects.get(pk=user.pk))
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    shared, alone = run_by(user)
    context = {"form": form, "shared": shared, "alone": alone}
    return render(request, "account/delete.html", context, status=400 if form.errors else 200)
