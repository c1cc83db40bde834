"""Where signing up and in differs from allauth's way."""

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.forms import ValidationError
from django.http import HttpRequest

from accounts.limits import FAILURES, GUESSES
from accounts.models import User
from web.names import folded
from web.rates import TooFast, who_sent


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        if not shallow and User.objects.named(username):
            raise self.validation_error("username_taken")
        return str(super().clean_username(username, shallow=True))

    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        """A guess is counted before it is checked, so that many at once gain nothing.

        allauth tells a user who is shut out so, once their password is right.
        """
        name, address = credentials["username"], who_sent(request)
        try:
            FAILURES.check_for(address)
            GUESSES.spend_for(folded(name))
            user = AllowAllUsersModelBackend().authenticate(request, name, credentials["password"])
            if user:
                GUESSES.forgive(folded(name))
            else:
                FAILURES.spend_for(address)
        except TooFast as refusal:
            raise ValidationError(refusal.message) from None
        return user
