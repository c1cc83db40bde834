import gc
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from config.celery import app


class Command(BaseCommand):
    help = "Run a Celery worker on REDIS_URL. Give exactly one of a site's workers --beat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--beat", action="store_true", help="also watch deadlines")
        parser.add_argument("--concurrency", type=int, default=2)

    def handle(self, *, beat: bool, concurrency: int, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL. Without it, `serve` runs the jobs itself.")
        gc.freeze()  # As in `serve`.
        app.worker_main(["worker", f"--concurrency={concurrency}", *(["--beat"] if beat else [])])
