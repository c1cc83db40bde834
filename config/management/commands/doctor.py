import json
from dataclasses import asdict
from typing import Any

from django.core.management import BaseCommand, CommandParser

from config.doctor import examine


class Command(BaseCommand):
    help = "Check the site, and say how to mend each fault. Exit 1 if there is one."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *, as_json: bool, **options: Any) -> None:
        checks = examine()
        if as_json:
            self.stdout.write(json.dumps({"checks": [*map(asdict, checks)]}))
        for each in () if as_json else checks:
            self.stdout.write(f"{'ok' if each.ok else 'FAULT':5}  {each.name:10}  {each.advice}")
        if not all(each.ok for each in checks):
            raise SystemExit(1)
