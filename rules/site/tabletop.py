"""Making a move at a companion's table: from one stored state to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from rules.engine.companion import AnyCompanion, Hand, Move, Said, Score, Wanted, Wanting
from rules.engine.crew import Crew
from rules.engine.fields import Check, Count, Input, clean_values
from rules.engine.game import AnyGame
from rules.engine.refusal import Conflict, Refusal
from rules.engine.rulebook import overlaid

FIGURES = "figures"
MOST_FIGURE = 999


@dataclass(frozen=True)
class Played:
    """A move that still `wanted` a roll has left the state as it was."""

    stored: dict[str, Any]
    label: str
    lines: list[Said]
    wanted: Wanted | None = None


@dataclass(frozen=True)
class Scene:
    """A table as it stands. `stored` is its state as JSON."""

    game: AnyGame
    companion: AnyCompanion
    stored: dict[str, Any]

    @cached_property
    def state(self) -> Any:
        return self.companion.state_type.model_validate(self.stored)

    @cached_property
    def book(self) -> Any:
        return self.game.rulebook(self.state.house_rules)

    @cached_property
    def moves(self) -> dict[str, Move]:
        moves = list(self.companion.moves(self.state, self.book))
        if self.companion is self.game.companion and not self.state.in_campaign:
            moves.append(self._figures())
        return {move.key: move for move in moves}

    @cached_property
    def scores(self) -> Sequence[Score]:
        return self.companion.scores(self.state, self.book)

    @property
    def progress(self) -> str:
        return self.companion.progress(self.state, self.book)

    def play(
        self,
        key: str,
        values: object,
        chance: Random,
        thrown: Sequence[Said] = (),
        *,
        app_rolls: bool = False,
        draws: Random | None = None,
    ) -> Played:
        """Make a move on a copy of the state, given the rolls already `thrown` for it.

        Cards are drawn by `chance`, as dice are rolled, unless there is another source of `draws`.
        """
        copy = Scene(self.game, self.companion, self.stored)
        move = copy.moves.get(key)
        if move is None:
            raise Conflict("That move is not open now.")
        if move.barred:
            raise Refusal(f"{move.barred}.")
        if move.chosen:
            raise Refusal("That is how things already stand.")
        hand = Hand(thrown, draws or chance, chance if app_rolls else None)
        try:
            move.make(hand, **clean_values(move.inputs, values, within="values"))
        except Wanting as wanting:
            return Played(self.stored, move.label, hand.lines, wanting.wanted)
        return Played(copy.state.model_dump(mode="json"), move.label, hand.lines)

    def _figures(self) -> Move:
        """Outside a campaign, each table has house rules of its own."""
        standard = self.game.rulebook().numbers
        notes = {key: note for key, note in self.book.notes.items() if note.at_table}

        def field(key: str) -> Input:
            note, value = notes[key], getattr(self.book.numbers, key)
            if isinstance(value, bool):
                return Check(key, note.label, default=value, hint=note.source.label)
            hint = f"{note.source.label}: {getattr(standard, key)}"
            return Count(key, note.label, default=value, high=MOST_FIGURE, hint=hint)

        def make(hand: Hand, **numbers: object) -> None:
            changed = {k: v for k, v in numbers.items() if v != getattr(self.book.numbers, k)}
            self.state.house_rules = overlaid(self.state.house_rules, {"numbers": changed})
            self.game.check(self.state.house_rules)
            told = "; ".join(f"{notes[key].label} is {value}" for key, value in changed.items())
            hand.say(f"House rules: {told or 'no change'}.")

        inputs = tuple(map(field, notes))
        return Move(FIGURES, "Change the figures", make, FIGURES, inputs=inputs, edits=True)


def lay(
    game: AnyGame,
    companion: AnyCompanion,
    house_rules: Mapping[str, Any] | None = None,
    crews: Sequence[Crew] = (),
    kit: Scene | None = None,
) -> Scene:
    state = companion.start(game.rulebook(house_rules), crews, kit.state if kit else None)
    state.house_rules, state.in_campaign = dict(house_rules or {}), bool(crews)
    return Scene(game, companion, state.model_dump(mode="json"))
