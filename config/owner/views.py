from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts import resets, signing_up
from accounts.mail import LONGEST_ADDRESS
from accounts.models import SignUp, User
from campaigns.core.pages import cleaned, refusals_on
from config import daily_backups, doctor
from config.owner import services
from config.owner.services import the_owner
from web.limits import limits_of
from web.links import shared_link


class SignUpForm(forms.Form):
    sign_up = forms.ChoiceField(label="Who may sign up", choices=SignUp, widget=forms.RadioSelect)


class TestMailForm(forms.Form):
    address = forms.EmailField(label="Send a test to", max_length=LONGEST_ADDRESS)


class ResetForm(forms.Form):
    username = forms.CharField(**limits_of(User, "username"))
    create = forms.BooleanField(label="Make this account: it is new", required=False)


def trouble(request: HttpRequest) -> dict[str, object]:
    """For an owner's home page."""
    return {"backup_failure": partial(_backup_failure, request)}


def _backup_failure(request: HttpRequest) -> str:
    return daily_backups.failure() if getattr(request.user, "is_superuser", False) else ""


@require_safe
def site(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_POST
def choose_sign_up(request: HttpRequest) -> HttpResponse:
    the_owner(request.user)
    signing_up.choose(cleaned(SignUpForm(request.POST))["sign_up"])
    messages.success(request, "Saved.")
    return redirect("site")


@require_POST
def test_mail(request: HttpRequest) -> HttpResponse:
    owner, form = the_owner(request.user), TestMailForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            services.send_test_mail(owner, form.cleaned_data["address"])
            messages.success(
                request, f"The mail server took a test for {form.cleaned_data['address']}."
            )
            return redirect("site")
    return _page(request, 400, mail_form=form)


@require_POST
def reset_link(request: HttpRequest) -> HttpResponse:
    the_owner(request.user)
    form = ResetForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            link = shared_link(request, resets.path_for(**form.cleaned_data))
            return _page(request, link=link, link_is_for=form.cleaned_data["username"])
    return _page(request, 400, reset_form=form)


@require_POST
def download(request: HttpRequest) -> services.Download:
    return services.Download(the_owner(request.user))


def _page(request: HttpRequest, status: int = 200, **shown: Any) -> HttpResponse:
    owner = the_owner(request.user)
    context = {
        "checks": doctor.examine(),
        "disk": doctor.disk_use(),
        "backups": daily_backups.kept(),
        "sign_up_form": SignUpForm(initial={"sign_up": signing_up.policy()}),
        "mail_form": TestMailForm(initial={"address": owner.address})
        if settings.EMAIL_URL
        else None,
        "reset_form": ResetForm(),
    }
    return render(request, "owner/site.html", context | shown, status=status)
