from typing import Any

from allauth.socialaccount.models import SocialAccount
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts import mail, owners, resets, signing_up, tokens
from accounts.models import Token, User
from rules.engine.refusal import Refusal
from web.limits import limits_of
from web.names import Alphabetical


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", **limits_of(Token, "name"))


class EmailForm(forms.Form):
    address = forms.EmailField(
        label="Email address",
        max_length=mail.LONGEST_ADDRESS,
        help_text="Nobody else sees it. You will be sent a link to confirm it.",
    )


class ForgottenForm(forms.Form):
    who = forms.CharField(label="Username or email address", max_length=mail.LONGEST_ADDRESS)


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form, secret = TokenForm(request.POST or None), ""
    if form.is_valid():
        try:
            secret = tokens.issue(request.user, form.cleaned_data["name"])
            form = TokenForm()
        except Refusal as refusal:
            form.add_error("name", refusal.message)
    return _account_page(request, 400 if form.errors else 200, token_form=form, secret=secret)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token, pk=token_id, user=request.user)
    token.delete()
    messages.success(request, f"The token {token.name} no longer works.")
    return redirect("account")


@login_required
@require_POST
def set_email(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = EmailForm(request.POST)
    if form.is_valid():
        try:
            mail.CONFIRMATIONS.spend(request)
            mail.ask_to_confirm(request.user, form.cleaned_data["address"])
            return redirect("account")
        except Refusal as refusal:
            form.add_error("address", refusal.message)
    return _account_page(request, 400, email_form=form)


@login_required
@require_POST
def remove_email(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    mail.forget_address(request.user)
    messages.success(request, "Your address has been removed.")
    return redirect("account")


@login_required
@require_POST
def switch_mail(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    mail.switch(request.user, on="on" in request.POST)
    return redirect("account")


def confirm_email(request: HttpRequest, code: str) -> HttpResponse:
    """The code is the permission. Only a POST acts, because mail scanners open every link."""
    address = mail.confirming(code)
    if address is None:
        return render(request, "account/bad_link.html", status=404)
    if request.method == "POST":
        mail.confirm(address)
    return render(request, "account/confirm_email.html", {"address": address})


@csrf_exempt
def stop_mail(request: HttpRequest, code: str) -> HttpResponse:
    """A mail program's own unsubscribe button posts here too, with no cookie (RFC 8058)."""
    owner = mail.stopping(code)
    if owner is None:
        return render(request, "account/bad_link.html", status=404)
    if request.method == "POST":
        mail.switch(owner, on=False)
    return render(request, "account/stop_mail.html", {"owner": owner})


def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(request.POST or None)
    if is_sent := bool(settings.EMAIL_URL) and form.is_valid():
        resets.REQUESTS.spend(request)
        resets.mail_links(form.cleaned_data["who"])
    context = {"form": form, "is_sent": is_sent, "site_sends_mail": bool(settings.EMAIL_URL)}
    return render(request, "account/forgotten.html", context, status=400 if form.errors else 200)


@never_cache
def claim_site(request: HttpRequest, code: str) -> HttpResponse:
    """The code is the permission, whoever else may sign up."""
    if not owners.admits(code):
        return render(request, "account/claim_site.html", status=404)
    user = request.user if isinstance(request.user, User) else None
    form = None if user else signing_up.form_for(request)
    if form and form.is_valid():
        user = signing_up.sign_up(request, form)
    if user and request.method == "POST":
        owners.make_owner(user)
        return redirect("site")
    context = {"form": form, "is_open": True}
    return render(
        request, "account/claim_site.html", context, status=400 if form and form.errors else 200
    )


reset_password = PasswordResetConfirmView.as_view(
    template_name="account/reset.html", post_reset_login=True, success_url=reverse_lazy("home")
)


def _account_page(request: HttpRequest, status: int, **shown: Any) -> HttpResponse:
    assert isinstance(request.user, User)
    context = {
        "token_form": TokenForm(),
        "email_form": EmailForm(),
        "tokens": request.user.tokens.order_by(Alphabetical("name")),
        "site_sends_mail": bool(settings.EMAIL_URL),
        "on_discord": SocialAccount.objects.filter(user=request.user).first(),
    }
    return render(request, "account/account.html", context | shown, status=status)
