"""A user's email address: confirming it, and stopping mail to it."""

from allauth.account import app_settings
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.core import signing
from django.core.mail import send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import User
from rules.engine.refusal import Conflict, Refusal
from web.rates import Rate

LONGEST_ADDRESS = 254
STOP_SALT = "stop_mail"
CONFIRMATIONS = Rate("confirmation mails", 5, "hour")


def ask_to_confirm(user: User, address: str) -> None:
    """Mail a link there and then, so that the user hears at once if that fails."""
    if not settings.EMAIL_URL:
        raise Conflict("This site has no mail server.")
    if address.lower() == user.address:
        raise Refusal("That address is already confirmed.", field="address")
    wanted, is_new = EmailAddress.objects.get_or_create(user=user, email=address.lower())
    link = _link("confirm_email", EmailConfirmationHMAC(wanted).key)
    context = {"user": user, "link": link, "days": app_settings.EMAIL_CONFIRMATION_EXPIRE_DAYS}
    text = render_to_string("account/confirm_email.txt", context)
    try:
        send_mail("Confirm your address for Aftermath", text, None, [wanted.email])
    except (OSError, ValueError):
        if is_new:
            wanted.delete()
        raise Refusal(
            "The mail server did not take that. Check the address, or try later.", field="address"
        ) from None
    EmailAddress.objects.filter(user=user, verified=False).exclude(pk=wanted.pk).delete()


def confirming(code: str) -> EmailAddress | None:
    """What this link confirms, unless it has expired, been used or been overtaken by another."""
    confirmation = EmailConfirmationHMAC.from_key(code)
    return confirmation.email_address if confirmation else None


@transaction.atomic
def confirm(address: EmailAddress) -> None:
    EmailAddress.objects.filter(user=address.user).exclude(pk=address.pk).delete()
    address.verified = address.primary = True
    address.save()
    switch(address.user, on=True)


def forget_address(user: User) -> None:
    EmailAddress.objects.filter(user=user).delete()


def switch(user: User, *, on: bool) -> None:
    user.wants_mail = on
    user.save(update_fields=["wants_mail"])


def stop_link(user: User) -> str:
    return _link("stop_mail", signing.dumps(user.pk, salt=STOP_SALT))


def stopping(code: str) -> User | None:
    """Whose link this is. It never expires: the oldest mail must still be a way out."""
    try:
        return User.objects.filter(pk=signing.loads(code, salt=STOP_SALT)).first()
    except signing.BadSignature:
        return None


def _link(route: str, code: str) -> str:
    return settings.SITE_URL + reverse(route, args=[code])
