from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from accounts import tokens
from accounts.models import User


class Command(BaseCommand):
    help = "Print a new API token for a user."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        user = User.objects.named(username)
        if user is None:
            raise CommandError(f"There is no user called {username}.")
        self.stdout.write(
            tokens.issue(user, f"Command line, {timezone.now():%Y-%m-%d %H:%M:%S.%f}")
        )
