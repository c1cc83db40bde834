"""Importing a roster into a game whose models are only a name and a stat line."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.engine.changes import Add
from rules.engine.crew import Crew, Fighter, FighterStatus
from rules.engine.lineups import LineUp, LineUpBook, LineUpPlay
from rules.engine.listings import Importing, Listing, stat_line, warn_of, warn_of_placeholders
from rules.engine.loose_text import Health
from rules.engine.refusal import Refusal
from rules.engine.rulebook import UNKNOWN

LONGEST_NAME = 30


def importing(line_up: LineUp) -> Importing[Any]:
    def enrol(play: LineUpPlay, listing: Listing) -> None:
        # These games roll against every stat, so a dash counts as one that is missing.
        models = [
            replace(model, stats={key: n for key, n in model.stats.items() if n != UNKNOWN})
            for model in listing.models
        ]
        warn_of_placeholders(play, models)
        warn_of(
            play,
            f"A {line_up.member} has no gear, skills, injuries or XP here, so those are left off",
            (
                model.name
                for model in models
                if model.gear or model.skills or model.injuries or model.xp
            ),
        )
        resting = (model.name for model in models if model.is_unfit)
        warn_of(play, "Nobody sits out to recover here, so these are active", resting)
        warn_of(play, "There is no stash here, so left out", (kit.name for kit in listing.stash))
        for n, model in enumerate(models):
            fighter = Fighter(
                id=play.new_id(n),
                name=model.name[:LONGEST_NAME].rstrip(),
                position=play.crew.next_position,
                profile=model.type or line_up.member.capitalize(),
                kind=line_up.member,
                cost=model.cost or 0,
                stats=stat_line(play, model, [stat.usual for stat in play.book.stats]),
                status=FighterStatus.DEAD if model.health == Health.DEAD else FighterStatus.ACTIVE,
            )
            play.change(Add(fighter))
        long = (model.name for model in models if len(model.name) > LONGEST_NAME)
        warn_of(play, f"Cut to {LONGEST_NAME} characters", long)
        for stray in strays(play.crew, play.book):
            raise Refusal(f"A {line_up.crew} cannot have {stray}.")

    def strays(crew: Crew, book: LineUpBook) -> Iterator[str]:
        names = [fighter.name.casefold() for fighter in crew.roster]
        if len(names) > line_up.most:
            yield f"more than {line_up.most} {line_up.member}s"
        for fighter in crew.roster:
            if names.count(fighter.name.casefold()) > 1:
                yield f"two {line_up.member}s called {fighter.name}"

    return Importing(enrol=enrol, kinds=(line_up.member,), strays=strays)
