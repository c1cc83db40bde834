"""The underdog's Leg-Up, which follows whom both crews field.

A claim is a mark on the underdog. It rests on the opponent's line-up as it was then known, so the
opponent's Story Phase, which says who really played, settles the difference.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.cards import Panel
from rules.engine.changes import AddMark, Adjust, DropMark
from rules.engine.crew import Crew, Fighter, Mark
from rules.engine.facts import BattleFacts
from rules.fallout_factions import sheet
from rules.fallout_factions.absence import sits_out
from rules.fallout_factions.book import Book, GamePlay
from rules.fallout_factions.terms import CAPS, DEBT, LEG_UP, TIER


@dataclass(frozen=True)
class LegUp:
    """Bonus Ploys, and the rest of the gap as Caps for Common Chems."""

    ours: int
    theirs: int
    ploys: int
    caps: int

    @property
    def is_due(self) -> bool:
        return self.theirs > self.ours

    def __str__(self) -> str:
        ploys = f"{self.ploys} Bonus {'Ploy' if self.ploys == 1 else 'Ploys'}"
        return f"{ploys} and {self.caps} Caps of Common Chems"


def line_up(crew: Crew, game: int) -> list[Fighter]:
    return [model for model in sheet.present(crew) if not sits_out(model, game)]


def between(fielded: Sequence[Fighter], opponents: Sequence[Fighter], book: Book) -> LegUp:
    ours, theirs = (sheet.reputation([*models]).value for models in (fielded, opponents))
    gap, step = max(0, theirs - ours), book.numbers.leg_up_step
    ploys = min(gap // step, book.numbers.most_bonus_ploys)
    return LegUp(ours, theirs, ploys, gap - ploys * step)


def ploy_tokens(crew: Crew, leg_up: LegUp, book: Book) -> int:
    return crew.count(TIER) + book.factions[crew.faction].ploy_modifier + leg_up.ploys


def claim(play: GamePlay, leg_up: LegUp, chems: int) -> None:
    """Write down a Leg-Up, with what all the `chems` bought for this game cost."""
    covered = min(chems, leg_up.caps)
    mark = Mark(
        id=play.new_id(LEG_UP),
        kind=LEG_UP,
        name="Leg-Up",
        text=f"against Reputation {leg_up.theirs}",
        passes=True,
        quiet=True,
        details={"game": play.facts.number, "chems": chems, "covered": covered},
    )
    play.change(AddMark(play.crew.id, mark))


def briefing(facts: BattleFacts, book: Book) -> Panel:
    """The Leg-Up by both line-ups as they stand, whichever crew got ready first."""
    crew, game = facts.own.crew, facts.number
    now = between(line_up(crew, game), line_up(facts.enemies[0].crew, game), book)
    entries = [
        ("Reputation", f"{now.ours} against {now.theirs}"),
        ("Leg-Up", str(now) if now.is_due else "None"),
        ("Ploy Tokens", str(ploy_tokens(crew, now, book))),
    ]
    if owed := _owed(crew, game, now):
        way = f"{owed} Caps are owed" if owed > 0 else f"{-owed} Caps come back"
        entries.append(("Chems", f"The Leg-Up has changed, so {way} after the game"))
    return Panel("Briefing", tuple(entries))


def settle(play: GamePlay, played: Sequence[Fighter]) -> None:
    """Close this crew's claim, and put the opponent's right by the models that `played`."""
    game, enemy = play.facts.number, play.facts.enemies[0].crew
    over = [mark for mark in play.crew.marked(LEG_UP) if mark.details["game"] <= game]
    play.change(*(DropMark(play.crew.id, mark) for mark in over))

    real = between(line_up(enemy, game), played, play.book)
    owed, reason = _owed(enemy, game, real), f"The Leg-Up, against Reputation {real.theirs}"
    if owed:
        # A debt, since the Caps may be spent by now, and this crew must not be held up for that.
        play.send(enemy.id, Adjust(enemy.id, DEBT if owed > 0 else CAPS, abs(owed), reason))
        way = f"owe {owed} Caps" if owed > 0 else f"get {-owed} Caps back"
        play.highlight(f"You fielded Reputation {real.theirs}, so {enemy.name} {way} for Chems.")


def _owed(crew: Crew, game: int, real: LegUp) -> int:
    """What a crew's claim paid for Chems beyond its due. Negative if it paid too little."""
    claims = [mark.details for mark in crew.marked(LEG_UP) if mark.details["game"] == game]
    return sum(each["covered"] - min(each["chems"], real.caps) for each in claims)
