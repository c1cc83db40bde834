"""Links that set a password: handed over by the operator, or sent by mail."""

import logging
from contextlib import suppress

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.models import User
from rules.engine.refusal import Refusal
from web.rates import Rate, TooFast

logger = logging.getLogger(__name__)
REQUESTS = Rate("requests for a reset link", 20, "hour")
MAILS = Rate("reset mails", 3, "hour")


def secret_for(user: User) -> dict[str, str]:
    return {
        "uidb64": urlsafe_base64_encode(str(user.pk).encode()),
        "token": default_token_generator.make_token(user),
    }


def path_for(username: str, *, create: bool = False) -> str:
    user = User.objects.named(username)
    if user and not user.is_active:
        raise Refusal(
            f"{user.username} has been shut out. Let them back in at /admin/.", field="username"
        )
    if user and create:
        raise Refusal(f"There is already a user called {username}.", field="username")
    if not user and not create:
        raise Refusal(f"There is no user called {username}.", field="username")
    return reverse("reset_password", kwargs=secret_for(user or _create(username)))


def _create(username: str) -> User:
    user = User(username=username)
    user.set_unusable_password()
    try:
        user.full_clean()
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), field="username") from None
    user.save()
    return user


def mail_links(name_or_address: str) -> None:
    """Only to a confirmed address. The asker is told nothing, so learns of nobody's account."""
    named = User.objects.named(name_or_address)
    by_address = Q(emailaddress__email=name_or_address.lower(), emailaddress__verified=True)
    found = User.objects.filter(by_address | Q(pk=named.pk if named else 0), is_active=True)
    for user in (each for each in found.distinct() if each.address):
        link = settings.SITE_URL + reverse("reset_password", kwargs=secret_for(user))
        text = render_to_string("account/reset.txt", {"user": user, "link": link})
        with suppress(TooFast):
            MAILS.spend_for(str(user.pk))
            try:
                send_mail("Choose a new password for Aftermath", text, None, [user.address])
            except (OSError, ValueError) as error:
                logger.warning("A password reset could not be mailed: %s", error)
