"""Finds the games: every package beside the engine offers its own as `GAME`."""

import pkgutil
from functools import cache
from importlib import import_module

import rules
from rules.engine.companion import AnyCompanion
from rules.engine.game import AnyGame

SHARED = ("engine", "site")


@cache
def all_games() -> dict[str, AnyGame]:
    """Each reads its shipped rulebook. A campaign's or a table's own `game` is pinned instead."""
    folders = [m.name for m in pkgutil.iter_modules(rules.__path__) if m.ispkg]
    games = [import_module(f"rules.{name}").GAME for name in folders if name not in SHARED]
    return {game.key: game for game in sorted(games, key=lambda game: game.listed)}


@cache
def all_companions() -> dict[str, tuple[AnyGame, AnyCompanion]]:
    """Every game's companion, and the editor of its kit if it has one."""
    return {
        each.key: (game, each)
        for game in all_games().values()
        if game.companion
        for each in (game.companion, game.companion.kit)
        if each
    }
