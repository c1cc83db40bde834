from typing import Any

from django.core.management import BaseCommand, CommandParser

from accounts import owners
from web.links import site_address


class Command(BaseCommand):
    help = "Print a link that makes whoever opens it an owner of the site. It works once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--if-none", action="store_true", help="only if it has no owner")

    def handle(self, *, if_none: bool, **options: Any) -> None:
        if path := owners.unclaimed_link() if if_none else owners.link():
            self.stdout.write(site_address() + path)
