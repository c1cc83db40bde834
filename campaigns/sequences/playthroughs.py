"""Gathers what the rules need to replay a stored sequence."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from campaigns.models import Battle, Sequence, Side
from campaigns.sequences.round_facts import round_facts
from rosters.deeds import struck_by
from rosters.freezing import thaw
from rosters.snapshots import holding_value, snapshot
from rules.engine.arrivals import ARRIVAL
from rules.engine.changes import Change
from rules.engine.crew import MARKS, Crew
from rules.engine.facts import BattleFacts, CycleFacts, FoundingFacts, Result, SideFacts, StakeFacts
from rules.engine.script import Playthrough
from rules.site.extras import extended
from web.prepared import prepared


def playthrough_for(sequence: Sequence) -> Playthrough:
    """An open sequence plays against the crew as it is now; a reopened one, as it was."""
    if not sequence.start:
        return playthrough_of(sequence, snapshot(sequence.crew), facts_of(sequence))
    source = sequence.battle_id or sequence.pk
    entries = sequence.crew.entries.filter(source=source)
    own = entries.filter(purpose=sequence.kind).values_list("pk", flat=True)
    undos = [each for pk in own for each in entries.filter(purpose__startswith=f"undo {pk}-")]
    struck = [change for entry in undos for change in struck_by(entry)]
    return playthrough_of(sequence, thaw(sequence.start), facts_of(sequence), struck)


def playthrough_of(
    sequence: Sequence, crew: Crew, facts: object, struck: Collection[Change] = ()
) -> Playthrough:
    game = sequence.campaign.game
    book = sequence.rulebook
    return Playthrough(
        script=extended(sequence.script, sequence.kind, book),
        crew=crew,
        book=book,
        facts=facts,
        counters=game.counters,
        namespace=sequence.pk,
        answers=answers_of(sequence),
        library=MARKS.validate_python(sequence.library),
        allowed=sequence.allowed,
        struck=list(struck),
    )


def answers_of(sequence: Sequence) -> dict[str, Any]:
    rolls = {roll["key"]: roll["faces"] for roll in sequence.rolls if not roll["replaced"]}
    return {**sequence.answers, **rolls}


def battle_facts(battle: Battle, sides: Iterable[Side], crew_id: object) -> BattleFacts:
    """A battle as one of its crews sees it."""
    facts = {s.crew_id: SideFacts(thaw(s.before), Result(s.result), s.sheet) for s in sides}
    holder = str(battle.stake_holder_id) if battle.stake_holder_id else None
    winner = str(battle.stake_winner_id) if battle.stake_winner_id else None
    is_theirs = battle.stake_holder_id is None or battle.stake_holder_id in facts
    stake = battle.stake if is_theirs else None
    return BattleFacts(
        number=battle.number,
        phase=battle.phase,
        own=next(side for key, side in facts.items() if key == crew_id),
        enemies=tuple(side for key, side in facts.items() if key != crew_id),
        stake=StakeFacts(holding_value(stake), holder, winner, battle.stake_stays)
        if stake
        else None,
        details=battle.details,
    )


def facts_of(sequence: Sequence) -> BattleFacts | CycleFacts | FoundingFacts:
    if battle := sequence.battle:
        sides = _frozen_sides(battle)
        round_ = round_facts(battle, sides) if sequence.campaign.game.specials else None
        return replace(battle_facts(battle, sides, sequence.crew_id), round=round_)
    if turn := sequence.turn:
        return CycleFacts(turn.cycle.number, turn.cycle.phase, unattended=turn.on_defaults)
    old = sequence.crew.predecessor
    arrival = ARRIVAL.validate_python(sequence.arrival) if sequence.arrival else None
    is_non_player, in_workshop = sequence.crew.is_non_player, sequence.campaign.is_workshop
    return FoundingFacts(snapshot(old) if old else None, arrival, is_non_player, in_workshop)


@prepared
def _frozen_sides(battle: Battle) -> QuerySet[Side]:
    return Side.objects.filter(battle=battle).select_related("before")
