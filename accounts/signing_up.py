"""Who may make an account, and making one on a page that has more to do."""

from allauth.account.forms import SignupForm
from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest

from accounts.limits import SIGN_UPS
from accounts.models import SignUpChoice, User


def policy() -> str:
    choice = SignUpChoice.objects.filter(setting=settings.SIGN_UP).first()
    return choice.chosen if choice else str(settings.SIGN_UP)


@transaction.atomic
def choose(chosen: str) -> None:
    SignUpChoice.objects.exclude(setting=settings.SIGN_UP).delete()
    SignUpChoice.objects.update_or_create(setting=settings.SIGN_UP, defaults={"chosen": chosen})


def form_for(request: HttpRequest) -> SignupForm:
    if request.method == "POST":
        SIGN_UPS.spend(request)
    return SignupForm(request.POST or None)


def sign_up(request: HttpRequest, form: SignupForm) -> User:
    """Make the account that a valid form describes, and sign it in."""
    user: User = form.save(request)
    login(request, user)
    return user
