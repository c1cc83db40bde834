import json
from argparse import BooleanOptionalAction
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from rosters.files.decoding import ENCODING, ENCODINGS
from rosters.files.layouts import Pointers
from rosters.files.limits import MOST_BYTES
from rosters.files.opening import open_file
from rosters.files.previews import Choices, layout_of, preview
from rosters.files.sheets import Shape
from rules.engine.refusal import Refusal
from rules.games import all_games


class Command(BaseCommand):
    help = "Print as JSON what a roster file would create, by the shipped rulebook."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--game", required=True, help=", ".join(all_games()))
        parser.add_argument("--faction", default="")
        parser.add_argument("--sheet", default="", help="The name of the sheet to read.")
        parser.add_argument("--header", type=int, help="The row of headings, or 0 for none.")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="LETTER=MEANING",
            help="Such as C=cost.",
        )
        parser.add_argument(
            "--shape", choices=[*map(str, Shape)], default="", help="How it is laid out."
        )
        parser.add_argument(
            "--leave-out", action="append", type=int, default=[], metavar="ROW", help="Or a model."
        )
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            metavar="QUESTION=ANSWER",
            help="Such as crew=The Wax Saints.",
        )
        parser.add_argument("--encoding", choices=list(ENCODINGS))
        parser.add_argument("--catalogue-stats", action=BooleanOptionalAction)

    def handle(self, *args: Any, **options: Any) -> None:
        game = all_games().get(options["game"])
        if game is None:
            raise CommandError(f"The games are: {', '.join(all_games())}.")
        columns, answers = (
            dict(each.partition("=")[::2] for each in options[name])
            for name in ("column", "answer")
        )
        answers |= {ENCODING: options["encoding"]} if options["encoding"] else {}
        pointers = Pointers(
            columns=columns, **{k: options[k] for k in ("sheet", "shape", "header")}
        )
        choices = Choices(
            faction=options["faction"],
            catalogue_stats=options["catalogue_stats"],
            left_out=options["leave_out"],
        )
        try:
            with options["file"].open("rb") as file:
                opened = open_file(file.read(MOST_BYTES + 1), answers)
            seen = preview(
                opened, layout_of(opened, game, pointers), game, game.rulebook(), choices
            )
        except OSError as error:
            raise CommandError(f"{options['file']} cannot be read: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        shown = {
            "name": seen.name,
            "faction": seen.faction,
            "funds": seen.funds,
            "fighters": [asdict(fighter) for fighter in seen.fighters],
            "standing": seen.standing,
            "warnings": [
                *opened.questions.assumed(),
                *seen.warnings,
                *([f"{seen.approval}."] if seen.approval else []),
            ],
        }
        self.stdout.write(json.dumps(shown, indent=2))
