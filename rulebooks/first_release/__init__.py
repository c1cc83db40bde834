"""The rulebooks that the first release shipped, and so the ones that all it stored was played by.

The files here never change.
"""

import json
from importlib.resources import files
from typing import Any

from rules.engine.versions import Version
from rules.games import all_games


def version_of(game_key: str) -> Version:
    """A game that a site added for itself has no file here, and gets its data of today."""
    frozen = {file.name: file for file in files(__name__).iterdir()}.get(f"{game_key}.json")
    if frozen:
        return Version.of(game_key, json.loads(frozen.read_text(encoding="utf-8")))
    game = all_games().get(game_key)
    return game.shipped if game else Version.of(game_key, {})


def store(rulebooks: Any, game_key: str) -> Any:
    """For a migration, which has a manager of stored `rulebooks` of its own."""
    version = version_of(game_key)
    row = {"game_key": game_key, "data": version.read()}
    return rulebooks.get_or_create(digest=version.digest, defaults=row)[0]
