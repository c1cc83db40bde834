from typing import Any

from django.core.management import BaseCommand, CommandError

from config import heartbeat


class Command(BaseCommand):
    help = "Exit 0 if a sweep has lately been queued by beat and finished by a worker."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        if not heartbeat.is_recent():
            raise CommandError(f"No sweep has finished in the last {heartbeat.SECONDS} seconds.")
