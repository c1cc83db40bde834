"""The pages that delete an account or a campaign."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from campaigns.club.people import deleting
from campaigns.core.access import Need, actor_in, signed_in
from campaigns.core.pages import page, refusals_on
from campaigns.models import Campaign
from rules.engine.refusal import Refusal
from web.limits import limits_of
from web.names import Alphabetical
from web.rates import Rate

ATTEMPTS = Rate("tries at your password", 10, "hour")


class PasswordForm(forms.Form):
    password = forms.CharField(
        label="Your password", max_length=200, strip=False, widget=forms.PasswordInput
    )


class NameForm(forms.Form):
    name = forms.CharField(label="Type the campaign’s name", **limits_of(Campaign, "name"))


def delete_page(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request.user), PasswordForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            ATTEMPTS.spend(request)
            if not user.check_password(form.cleaned_data["password"]):
                raise Refusal("That is not your password.", field="password")
            deleting.delete_account(User.objects.get(pk=user.pk))
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    context = {"form": form, "run": deleting.run_by(user)}
    return render(request, "account/delete.html", context, status=400 if form.errors else 200)


def delete_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor, form = actor_in(request.user, campaign_id, Need.OWN), NameForm(request.POST or None)
    deleting.check_can_delete(actor)
    if form.is_valid():
        with refusals_on(form):
            deleting.delete_campaign(actor, **form.cleaned_data)
            messages.success(request, f"{actor.campaign} is deleted.")
            return redirect("home")
    guests = actor.campaign.crews.guests().order_by(Alphabetical("name"))
    return page(
        request, actor, "campaigns/club/people/delete.html", {"form": form, "guests": guests}
    )
