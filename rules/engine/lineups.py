"""Campaigns of a game that is won on points, whose models are only a name and a stat line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.adjusting import common_deals, pick_fighter
from rules.engine.arrivals import FROM_THE_FILE, admit, enter_campaign
from rules.engine.cards import Card, StatCell, Total
from rules.engine.changes import Add, edit
from rules.engine.crew import Crew, Fighter, FighterStatus
from rules.engine.deals import Deal
from rules.engine.facts import BattleFacts, Result
from rules.engine.fields import Count, Input, Text, Values
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rulebook, Stat
from rules.engine.script import Script
from rules.engine.waivers import IMPORT

SCORED, CLAIMED_WIN = "scored", "claimed_win"


class TypedStat(Stat):
    """`usual` is what its field starts at."""

    usual: int


class LineUpBook(Rulebook):
    stats: tuple[TypedStat, ...]


LineUpPlay = Play[LineUpBook, Any]


def stats_of(fighter: Fighter, book: LineUpBook) -> dict[str, int]:
    return {s.key: s.improved(fighter.stats[s.key], fighter.steps(s.key)) for s in book.stats}


def tally_points(play: Play[Any, BattleFacts], points: int) -> None:
    play.tally(SCORED, points)
    play.tally(CLAIMED_WIN, int(play.facts.own.result is Result.WON))


def cross_check_points(tallies: Mapping[str, Mapping[str, int]]) -> list[str]:
    """The top score wins, and a draw is everyone level."""
    scores = {name: own.get(SCORED, 0) for name, own in tallies.items()}
    top = {name for name, score in scores.items() if score == max(scores.values())}
    claimed = {name for name, own in tallies.items() if own.get(CLAIMED_WIN)} or set(tallies)
    listed = ", ".join(f"{name} {score}" for name, score in scores.items())
    return [] if top == claimed else [f"The result does not match the points: {listed}."]


@dataclass(frozen=True)
class LineUp:
    """`member` and `crew` are the game's words. A card's figure is its `counter`."""

    member: str
    crew: str
    most: int
    counter: str
    counter_label: str

    @property
    def founding(self) -> Script:
        return Script(f"Found a {self.crew}", ("Recruit",), self._found)

    @property
    def adjusting(self) -> Script:
        return Script("Adjust by hand", (), self._adjust)

    def card(self, fighter: Fighter, crew: Crew, book: LineUpBook) -> Card:
        def cell(key: str, value: int) -> StatCell:
            steps = fighter.steps(key)
            return StatCell(key, str(value), "better" if steps > 0 else "worse" if steps else "")

        return Card(
            id=fighter.id,
            name=fighter.name,
            profile=fighter.profile,
            tags=fighter.tags,
            status=fighter.status,
            badges=(),
            stats=tuple(cell(*stat) for stat in stats_of(fighter, book).items()),
            progress=None,
            panels=(),
            value=Total.plain(self.counter_label, fighter.count(self.counter)),
        )

    def _found(self, play: LineUpPlay) -> None:
        play.step("Recruit")
        objection = admit(play)
        text = f"Copy each {self.member} from its card. More can join later."
        is_empty, deals = not play.crew.roster, [self._joining(play)]
        text = text if is_empty else FROM_THE_FILE
        play.shop("founding", f"Your {self.crew}", deals, (), text, required=is_empty)
        play.forbid(IMPORT, objection)
        if not play.crew.roster:
            raise Refusal(f"A {self.crew} needs at least one {self.member}.")
        enter_campaign(play)

    def _adjust(self, play: LineUpPlay) -> None:
        def retire(_: str, values: Values) -> str:
            fighter = play.crew.fighter(values["fighter"])
            play.change(edit(fighter, "status", FighterStatus.RETIRED))
            return f"{fighter.name} retired"

        label = f"Retire a {self.member}"
        leaving = Deal("retire", label, lambda: [pick_fighter(play.crew.roster)], retire)
        play.shop("adjust", "Adjust by hand", [self._joining(play), leaving, *common_deals(play)])

    def _joining(self, play: LineUpPlay) -> Deal:
        def inputs() -> Sequence[Input]:
            stats = (
                Count(s.key, s.name, low=s.limits[0], high=s.limits[1], default=s.usual)
                for s in play.book.stats
            )
            return [Text("name", "Name", longest=30), *stats]

        def make(line_id: str, values: Values) -> str:
            name = values["name"]
            if len(play.crew.roster) >= self.most:
                raise Refusal(f"A {self.crew} holds at most {self.most} {self.member}s.")
            if any(other.name.casefold() == name.casefold() for other in play.crew.roster):
                raise Refusal(f"There is already a {self.member} called {name}.")
            fighter = Fighter(
                id=line_id,
                name=name,
                position=play.crew.next_position,
                profile=self.member.capitalize(),
                kind=self.member,
                cost=0,
                stats={stat.key: values[stat.key] for stat in play.book.stats},
            )
            play.change(Add(fighter))
            return f"{name} joined"

        return Deal("recruit", f"Add a {self.member}", inputs, make)
