from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from config import backups
from rules.engine.refusal import Refusal


class Command(BaseCommand):
    help = "Fill this site from a backup. Stop the server and its workers first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace what is here")
        parser.add_argument("--without-pictures", action="store_true", help="if they are lost")

    def handle(
        self, *, file: Path, overwrite: bool, without_pictures: bool, **options: Any
    ) -> None:
        try:
            if backups.holds_data():
                if not overwrite:
                    raise Refusal("This site already holds data. Add --overwrite to replace it.")
                self.stdout.write(
                    f"What was here is in {backups.back_up_aside('before-restoring')}."
                )
            rows = backups.restore(file, without_pictures=without_pictures)
        except Refusal as refusal:
            raise CommandError(f"{refusal.message} Nothing was changed.") from None
        except OSError as error:
            raise CommandError(f"{error.filename or file}: {error.strerror}.") from None
        self.stdout.write(f"Restored {rows} rows from {file}.")
