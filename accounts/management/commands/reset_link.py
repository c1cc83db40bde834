from typing import Any

from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.models import User
from web.links import site_address


class Command(BaseCommand):
    help = "Print a link with which someone chooses a new password. It works once, for a day."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--create", action="store_true", help="make the account first")

    def handle(self, *, username: str, create: bool, **options: Any) -> None:
        user = User.objects.named(username)
        if user and not user.is_active:
            raise CommandError(f"{user.username} has been shut out. Let them back in at /admin/.")
        if user and create:
            raise CommandError(f"There is already a user called {username}.")
        if not user and not create:
            raise CommandError(f"There is no user called {username}. Add --create to make one.")
        path = reverse("reset_password", kwargs=secret_for(user or _create(username)))
        self.stdout.write(site_address() + path)


def secret_for(user: User) -> dict[str, str]:
    return {
        "uidb64": urlsafe_base64_encode(str(user.pk).encode()),
        "token": default_token_generator.make_token(user),
    }


def _create(username: str) -> User:
    user = User(username=username)
    user.set_unusable_password()
    try:
        user.full_clean()
    except ValidationError as error:
        raise CommandError(" ".join(error.messages)) from None
    user.save()
    return user
