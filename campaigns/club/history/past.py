"""A roster as it stood after a battle or at the end of a cycle, rebuilt from the ledger."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from campaigns.club.history.kinds import Kind, classified
from campaigns.models import Battle, Cycle, Sequence
from campaigns.play.battles.selectors import battles_of, headline
from campaigns.play.crews.sheets import Sheet, sheet_of
from rosters.history import replayed
from rosters.models import Crew, Entry
from rules.engine.crew import CrewStatus
from rules.engine.facts import Result
from rules.engine.refusal import Conflict


@dataclass(frozen=True)
class Moment:
    """`is_own` is false for a battle that the crew took no part in."""

    key: str
    name: str
    occasion: Battle | Cycle
    summary: str
    is_own: bool = True

    @property
    def is_cycle(self) -> bool:
        return isinstance(self.occasion, Cycle)


@dataclass(frozen=True)
class Caveat:
    battle: Battle
    text: str


@dataclass(frozen=True)
class Past:
    """There is no `sheet` from before the crew was founded."""

    moment: Moment
    at: datetime
    sheet: Sheet | None
    caveats: list[Caveat]


def moments(crew: Crew) -> list[Moment]:
    """Every closed cycle, then every battle with a result, each newest first."""
    found = [
        Moment(
            f"cycle-{cycle.number}", f"At the end of {str(cycle).lower()}", cycle, cycle.phase_name
        )
        for cycle in crew.campaign.cycles.exclude(closed_at=None).defer("opening").reverse()
    ]
    for battle in battles_of(crew.campaign).defer("log"):
        sides = list(battle.sides.all())
        if any(side.result == Result.UNDECIDED for side in sides):
            continue
        fought = any(side.crew_id == crew.pk for side in sides)
        name = f"After {str(battle).lower()}"
        found.append(
            Moment(f"battle-{battle.number}", name, battle, headline(battle, sides), fought)
        )
    return found


def as_it_stood(crew: Crew, moment: Moment) -> Past:
    ledger: list[Any] = list(classified(crew.entries.all()))
    sequences, occasion = crew.sequences.select_related("house_rules"), moment.occasion
    if isinstance(occasion, Battle):
        at, counted = _after_battle(occasion, ledger)
        played = sequences.filter(battle=occasion, kind=Sequence.Kind.BATTLE)
    else:
        at, counted = _after_cycle(occasion, ledger)
        played = sequences.filter(turn__cycle=occasion)
    try:
        then = replayed(crew, counted)
    except Conflict:
        # Something counted rests on something left out, so take the ledger as it was written.
        counted = [entry for entry in ledger if entry.pk <= counted[-1].pk]
        then = replayed(crew, counted)
    if then.status == CrewStatus.FOUNDING:
        return Past(moment, at, None, [])
    game, sequence = crew.campaign.game, played.only("crew", "house_rules").first()
    book = crew.campaign.rulebook_under((sequence or crew.campaign).house_rules)
    return Past(moment, at, sheet_of(then, game, book), _caveats(crew, moment, ledger, counted))


def _after_battle(battle: Battle, ledger: list[Any]) -> tuple[datetime, list[Any]]:
    """Up to the crew's own sequence, with whatever the battle gave it later, such as the stake."""
    own = [entry for entry in ledger if entry.source == battle.pk and entry.kind == Kind.BATTLE]
    write_up = next((entry for entry in own if entry.purpose == Sequence.Kind.BATTLE), None)
    if write_up:
        own = [e for e in ledger if e.source == battle.pk and e.revision <= write_up.revision]
    anyones = Entry.objects.filter(source=battle.pk, purpose=Sequence.Kind.BATTLE)
    anchor = write_up or anyones.first()
    at = anchor.at if anchor else battle.reported_at
    return at, [
        entry
        for entry in ledger
        if entry in own or (entry.at <= at and (entry.battle_number or 0) <= battle.number)
    ]


def _after_cycle(cycle: Cycle, ledger: list[Any]) -> tuple[datetime, list[Any]]:
    """A crew that finishes early can fight the next cycle's battles before this one closes."""
    at = cycle.closed_at
    assert at is not None
    return at, [e for e in ledger if e.at <= at and (e.battle_cycle or 0) <= cycle.number]


def _caveats(crew: Crew, moment: Moment, ledger: list[Any], counted: list[Any]) -> list[Caveat]:
    """Name each battle that counts here, but whose report has changed since or is unfinished."""
    revisions = {entry.source: entry.revision for entry in counted if entry.battle_number}
    if isinstance(moment.occasion, Battle):
        revisions.setdefault(moment.occasion.pk, moment.occasion.revision)
    undone = {e.source for e in ledger if e.kind == Kind.CORRECTION and e not in counted}
    unfinished = set(crew.sides.filter(finished=False).values_list("battle", flat=True))
    caveats = []
    for battle in crew.campaign.battles.filter(pk__in=revisions).defer("log").reverse():
        is_asked_for = battle == moment.occasion
        is_revised = is_asked_for and battle.revision > revisions[battle.pk]
        if battle.status == Battle.Status.VOID:
            if is_asked_for or battle.pk in undone:
                caveats.append(Caveat(battle, "was later voided. This is from before that."))
        elif battle.pk in undone or (is_revised and battle.pk not in unfinished):
            caveats.append(Caveat(battle, "was later corrected. This is from before that."))
        elif is_asked_for and battle.pk in unfinished:
            caveats.append(Caveat(battle, f"is still being written up for {crew.name}."))
    return caveats
