"""One crew's way through the end of a cycle: actions, income, ranks, then its roster."""

from django.db.models import QuerySet

from campaigns.core.access import Actor
from campaigns.core.feed import announce_headlines
from campaigns.core.locking import locked
from campaigns.models import Battle, Cycle, Sequence, Turn
from campaigns.play.cycles import allowance, timetable
from campaigns.sequences import services as sequences
from campaigns.sequences.selectors import open_sequence
from rosters.models import Crew
from rules.engine.refusal import Conflict
from web.prepared import first, prepared

Kind = Sequence.Kind
Stage = Turn.Stage
PLAYED_AT: dict[str, Kind] = {Stage.ACTIONS: Kind.ACTIONS, Stage.UPDATE: Kind.UPDATE}


def outstanding_battles(cycle: Cycle) -> QuerySet[Battle]:
    """The reports that hold up their crews' turns until approved, voided or carried over."""
    return _outstanding(cycle.number).filter(campaign=cycle.campaign)


def _outstanding(cycle_number: int) -> QuerySet[Battle]:
    battles = Battle.objects.filter(cycle_number__lte=cycle_number, carried=False)
    return battles.exclude(status__in=Battle.SETTLED)


def play(actor: Actor, turn: Turn) -> Sequence:
    """Open the sequence that a turn has reached."""
    with locked(actor.campaign, turn):
        return begin_stage(turn)


def begin_stage(turn: Turn) -> Sequence:
    crew = turn.crew
    if turn.stage not in PLAYED_AT:
        state = "is done" if turn.stage == Stage.DONE else "is still collecting income"
        raise Conflict(f"{crew.name} {state}.")
    begin(turn)
    return sequences.begin(crew, PLAYED_AT[turn.stage], turn=turn)


def begin(turn: Turn) -> None:
    if turn.begun:
        return
    if battle := first(_holding_up(turn.crew, turn.cycle.number)):
        raise Conflict(f"{battle} must first be approved, or carried over.")
    if (other := open_sequence(turn.crew)) and other.kind == Kind.BATTLE:
        Sequence.objects.filter(pk=other.pk).update(status=Sequence.Status.SHELVED)
    allowance.lapse_if_fought(turn.crew)
    turn.begun = True
    turn.save(update_fields=["begun"])


@prepared
def _holding_up(crew: Crew, cycle_number: int) -> QuerySet[Battle]:
    return _outstanding(cycle_number).filter(sides__crew=crew).order_by("number")[:1]


def move_on(finished: Sequence) -> Kind | None:
    """Take a turn past the sequence that it has just finished. Gives any that a job plays next."""
    turn = finished.turn
    assert turn is not None
    announce_headlines(finished.campaign, [finished])
    match finished.kind:
        case Kind.ACTIONS:
            _reach(turn, Stage.INCOME)
            return Kind.INCOME
        case Kind.INCOME:
            return Kind.RANKS
        case Kind.RANKS:
            _reach(turn, Stage.UPDATE)
            return Kind.UPDATE if turn.on_defaults else None
    _reach(turn, Stage.DONE)
    if turn.on_defaults:
        allowance.tell_of_defaults(turn)
    return None


def follow_status(crew: Crew, battle: Battle | None) -> None:
    """A crew that has dissolved holds up nobody; one that a correction restores gets its turn."""
    if not crew.is_active:
        if turn := _unfinished_turn(crew):
            _reach(turn, Stage.DONE)
    elif battle and battle.cycle_number and not crew.is_non_player:
        cycles = crew.campaign.cycles.filter(number__gte=battle.cycle_number)
        if ending := cycles.filter(status=Cycle.Status.ENDING).first():
            ending.turns.get_or_create(crew=crew)
            ending.turns.filter(crew=crew, begun=False).update(stage=Stage.ACTIONS)


def check_free_to_fight(crew: Crew, battle: Battle) -> None:
    """Nothing may come between a turn's steps, and next cycle's battles come after them."""
    turn = _unfinished_turn(crew)
    if turn and (turn.begun or (battle.cycle_number or 0) > turn.cycle.number):
        raise Conflict(f"{crew.name} must first finish the end of cycle {turn.cycle.number}.")


def _unfinished_turn(crew: Crew) -> Turn | None:
    return crew.turns.exclude(stage=Stage.DONE).select_related("cycle").first()


def _reach(turn: Turn, stage: Stage) -> None:
    turn.stage = stage
    turn.save(update_fields=["stage"])
    if stage is Stage.DONE:
        timetable.close_if_all_done(turn.cycle)
