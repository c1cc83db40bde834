"""Gathers what the rules need to replay a stored sequence."""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.models import Battle, Sequence, Side
from campaigns.rounds.fixtures import round_facts
from rosters.snapshots import holding_value, snapshot
from rules.engine.arrivals import ARRIVAL
from rules.engine.crew import CREW, MARKS
from rules.engine.extras import extended
from rules.engine.facts import BattleFacts, CycleFacts, FoundingFacts, Result, SideFacts, StakeFacts
from rules.engine.script import Sitting


def sitting_for(sequence: Sequence) -> Sitting:
    """An open sequence plays against the crew as it is now; a reopened one, as it was."""
    game = sequence.campaign.game
    crew = CREW.validate_python(sequence.start) if sequence.start else snapshot(sequence.crew)
    rolls = {roll["key"]: roll["faces"] for roll in sequence.rolls if not roll["replaced"]}
    book = game.rulebook(sequence.house_rules.overlay)
    return Sitting(
        script=extended(sequence.script, sequence.kind, book),
        crew=crew,
        book=book,
        facts=_facts(sequence),
        counters=game.counters,
        namespace=sequence.pk,
        answers=sequence.answers | rolls,
        library=MARKS.validate_python(sequence.library),
        allowed=sequence.allowed,
    )


def battle_facts(battle: Battle, sides: Iterable[Side], crew_id: object) -> BattleFacts:
    """A battle as one of its crews sees it."""
    facts = {
        s.crew_id: SideFacts(CREW.validate_python(s.before), Result(s.result), s.sheet)
        for s in sides
    }
    holder = str(battle.stake_holder_id) if battle.stake_holder_id else None
    winner = str(battle.stake_winner_id) if battle.stake_winner_id else None
    return BattleFacts(
        number=battle.number,
        phase=battle.phase,
        own=next(side for key, side in facts.items() if key == crew_id),
        enemies=tuple(side for key, side in facts.items() if key != crew_id),
        stake=StakeFacts(holding_value(battle.stake), holder, winner) if battle.stake else None,
        details=battle.details,
    )


def _facts(sequence: Sequence) -> BattleFacts | CycleFacts | FoundingFacts:
    if battle := sequence.battle:
        sides = list(battle.sides.all())
        round_ = round_facts(battle, sides) if sequence.campaign.game.specials else None
        return replace(battle_facts(battle, sides, sequence.crew_id), round=round_)
    if turn := sequence.turn:
        return CycleFacts(turn.cycle.number, turn.cycle.phase, unattended=turn.on_defaults)
    old = sequence.crew.predecessor
    arrival = ARRIVAL.validate_python(sequence.arrival) if sequence.arrival else None
    return FoundingFacts(snapshot(old) if old else None, arrival)
