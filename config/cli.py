"""The `aftermath` command: Django's own, with the database made ready where that is needed."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line

from rules.engine.refusal import Refusal

MIGRATE_FIRST = {
    "audit",
    "changepassword",
    "createsuperuser",
    "owner_link",
    "reset_link",
    "serve",
    "simulate",
    "token",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    command = "".join(sys.argv[1:2])
    try:
        django.setup()
        if command in (*MIGRATE_FIRST, "migrate") and "--no-migrate" not in sys.argv:
            _get_ready(then_migrate=command in MIGRATE_FIRST)
    except (ImproperlyConfigured, Refusal) as error:
        sys.exit(str(error))
    execute_from_command_line()


def _get_ready(*, then_migrate: bool) -> None:
    from config import backups  # It reads the settings.

    if not backups.needs_migrating():
        return
    if backups.holds_data():
        print(f"Backed up to {backups.back_up_aside('before-migrating')}.", file=sys.stderr)
    if then_migrate:
        call_command("migrate", verbosity=0)
