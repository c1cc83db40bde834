from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts import resets
from accounts.models import User
from rules.engine.refusal import Refusal
from web.links import site_address


class Command(BaseCommand):
    help = "Print a link with which someone chooses a new password. It works once, for a day."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--create", action="store_true", help="make the account first")

    def handle(self, *, username: str, create: bool, **options: Any) -> None:
        try:
            self.stdout.write(site_address() + resets.path_for(username, create=create))
        except Refusal as refusal:
            is_unknown = not (create or User.objects.named(username))
            raise CommandError(
                refusal.message + " Add --create to make one." * is_unknown
            ) from None
