"""Playing one finished sequence again, and telling whether the rules still give what it stored."""

from collections.abc import Mapping
from collections.abc import Sequence as Many
from dataclasses import replace
from functools import cache, partial
from uuid import UUID

from campaigns.corrections import dice
from campaigns.corrections.timeline import Played, Timeline, Whose, own_entry
from campaigns.corrections.worlds import World
from campaigns.models import Battle, Sequence, Side
from campaigns.sequences.playthroughs import facts_of, playthrough_of
from campaigns.sequences.round_facts import round_facts
from rules.engine.changes import Change
from rules.engine.crew import Crew
from rules.engine.facts import RoundFacts
from rules.engine.refusal import Refusal
from rules.engine.script import Playthrough, Run
from rules.site.replaying import replayed

Replay = tuple[Playthrough, Run]


def is_faithful(event: Played, replay: Replay | None) -> bool:
    """Whether a replay gives the stored changes. A release may have reworded their reasons."""
    if replay is None:
        return False

    def bare(own: Many[Change], sent: Mapping[str, list[Change]]) -> object:
        everyones = {"": own, **sent}
        return {key: [replace(c, reason="") for c in each] for key, each in everyones.items()}

    return bare(event.changes, event.sent) == bare(replay[1].changes, replay[1].sent)


def agree(one: Replay | None, other: Replay | None) -> bool:
    if one is None or other is None:
        return False
    return (one[1].digest, one[1].tallies) == (other[1].digest, other[1].tallies)


class Replays:
    """`undoing` is what the correction in hand strikes out."""

    def __init__(
        self,
        past: Timeline,
        sides: Mapping[UUID, list[Side]],
        undoing: Mapping[Whose, list[Change]],
    ) -> None:
        self.past, self.sides, self.undoing = past, sides, undoing
        self.played = [event.sequence for _, event in past.events if isinstance(event, Played)]
        self._round = cache(self._read_round)
        self._lent = cache(self._read_lent)

    def within(
        self, world: World, sequence: Sequence, *, undoing: bool = False, may_choose: bool = True
    ) -> Replay | None:
        """With the crew and the battle as a `world` has them. None if it cannot be finished."""
        crew_id, facts = str(sequence.crew_id), None
        if battle := sequence.battle:
            facts = world.facts(battle, self.sides[battle.pk], crew_id, self._round(battle))
        struck = self.undoing.get(own_entry(sequence), ()) if undoing else ()
        crew = world.crews[crew_id]
        return self._run(sequence, crew, facts or facts_of(sequence), struck, may_choose)

    def has_drifted(self, event: Played, as_it_stands: Replay | None) -> bool:
        """Whether a sequence's answers now give other changes, and no ruling accounts for that.

        Its rulebook is pinned, but the code that plays it is today's.
        """
        sequence = event.sequence
        if sequence.is_kept or is_faithful(event, as_it_stands):
            return False
        assert sequence.start
        start = self.past.ledgers.thaw(sequence.start)
        return not is_faithful(event, self._run(sequence, start, facts_of(sequence), (), True))

    def _run(
        self, sequence: Sequence, crew: Crew, facts: object, more: Many[Change], may_choose: bool
    ) -> Replay | None:
        struck = [*self.past.struck[own_entry(sequence)], *more]
        playthrough = playthrough_of(sequence, crew, facts, struck)
        lent = self._lent(sequence.crew_id) if sequence.turn else {}
        playthrough = replace(
            playthrough,
            answers={**lent, **playthrough.answers},
            answered_for=partial(self._answered_for, sequence),
        )
        try:
            playthrough, run = replayed(
                playthrough, partial(dice.throw, sequence), may_choose=may_choose
            )
        except Refusal:
            return None
        return None if run.prompt else (playthrough, run)

    def _answered_for(self, sequence: Sequence) -> Crew:
        frozen = sequence.answered_for or sequence.start
        assert frozen
        return self.past.ledgers.thaw(frozen)

    def _read_round(self, battle: Battle) -> RoundFacts | None:
        has_rounds = self.past.campaign.game.specials
        return round_facts(battle, self.sides[battle.pk]) if has_rounds else None

    def _read_lent(self, crew_id: UUID) -> Mapping[str, object]:
        """The answers that a crew's turns lend each other. One with an undone deed lends none."""
        undone = {key for key, struck in self.past.struck.items() if struck} | {*self.undoing}
        turns = (each for each in self.played if each.crew_id == crew_id and each.turn_id)
        return dice.lent(each for each in turns if own_entry(each) not in undone)
