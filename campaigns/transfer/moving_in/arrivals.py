"""Each crew as it is to move in: what the files say of it, under whatever is said by hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rosters.files.club_books import ClubBook, Roster
from rosters.files.crew_figures import Figures
from rules.engine.game import AnyGame
from rules.engine.listings import LONGEST_NAME
from rules.engine.loose_text import folded, nearest_name, quoted
from rules.engine.rulebook import Rulebook


@dataclass(frozen=True)
class Incoming:
    """`holdings` and `stash` are lists as people type them. The stash adds to the roster's own.

    `figures` go by counter, and `answers` by the key of one of the game's `settling` questions.
    """

    roster: Roster
    name: str
    player: str
    faction: str
    figures: Mapping[str, int]
    holdings: str
    stash: str
    answers: Mapping[str, str] = field(default_factory=dict)
    is_left_out: bool = False

    def with_said(self, said: Mapping[str, Any]) -> "Incoming":
        return replace(self, **{**said, "figures": {**self.figures, **said.get("figures", {})}})


def incoming(club: ClubBook, game: AnyGame, book: Rulebook) -> list[Incoming]:
    figures = {_key(name): each for name, each in club.figures.items()}
    return [_as_filed(r, figures.get(_key(r.name), Figures()), game, book) for r in club.rosters]


def unclaimed(club: ClubBook) -> str:
    return ", ".join(club.figures.get("", Figures()).holdings)


def rosterless(club: ClubBook) -> list[str]:
    """A warning for each crew that has figures and no roster."""
    known = {"", *(_key(roster.name) for roster in club.rosters)}
    return [
        f"{quoted(name)} has figures, but no roster of that name was found, so they are not read."
        for name in club.figures
        if _key(name) not in known
    ]


def _as_filed(roster: Roster, row: Figures, game: AnyGame, book: Rulebook) -> Incoming:
    seen, crew = roster.seen, roster.seen.arrival.crew
    # Aftermath's own file keeps counters. Any other gives a figure as its standings show it.
    shown = game.figures(crew, book) if seen.holdings is None else {}
    figures = {c.key: shown.get(c.key, n) for c in game.crew_counters if (n := crew.count(c.key))}
    if game.purse and seen.arrival.funds is not None:
        figures[game.purse.key] = seen.arrival.funds
    held = (
        [each.name for each in crew.held if not each.fixed]
        if seen.holdings is None
        else seen.holdings
    )
    faction = nearest_name(row.faction, [option.key for option in game.factions(book)])
    return Incoming(
        roster,
        name=roster.name,
        player=(row.player or seen.player)[:LONGEST_NAME],
        faction=faction or seen.faction,
        figures=figures | row.counters,
        holdings=", ".join(row.holdings or held) if game.stakes else "",
        stash="" if crew.stash else ", ".join(row.stash),
    )


def _key(name: str) -> str:
    return folded(name).removeprefix("the ")
