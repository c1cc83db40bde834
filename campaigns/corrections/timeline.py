"""A campaign's past as it stands: all that made its rosters what they are, in order.

Corrections are not in it. They rewrite the sequences and battles that are, and it reads those.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from campaigns.models import Battle, Campaign, Challenge, Sequence, Trade
from campaigns.play.battles.selectors import EVENTS
from campaigns.play.battles.services import REPORTED
from campaigns.play.battles.stakes import GIVEN_BACK, MOVED
from campaigns.play.bounties.paying import PAYMENT
from rosters.deeds import asides_in, struck_by
from rosters.freezing import Ledgers
from rosters.ledger import changes_of
from rosters.models import Entry
from rules.engine.changes import CHANGES, Change
from rules.engine.deeds import without

Kind = Sequence.Kind
REPLAYED = set(Kind) - {Kind.FOUNDING}
TURN = [Kind.ACTIONS, Kind.INCOME, Kind.RANKS, Kind.UPDATE]
UNDO = re.compile(r"undo (\d+)-\d+")
CORRECTION = re.compile(r"amendment|void|undo .*")
UNREAD = ("groupings", "undoes", "struck", "totals_before", "totals_after")
A_MOMENT = timedelta(microseconds=1)

Whose = tuple[UUID, UUID, str]  # An entry's crew, source and purpose, whatever its revision.
Place = tuple[datetime, float]


@dataclass(frozen=True)
class Met:
    """A battle was set up, or `is_reported`. Its crews are frozen as they stand."""

    battle: Battle
    is_reported: bool


@dataclass(frozen=True)
class StakeMoved:
    battle: Battle


@dataclass(frozen=True)
class Played:
    sequence: Sequence
    changes: list[Change]
    sent: Mapping[str, list[Change]]


@dataclass(frozen=True)
class Posted:
    """Anything that no rules worked out, or, with a key, something that a correction settled."""

    entry: Entry
    changes: list[Change]
    aside: str = ""


Event = Met | StakeMoved | Played | Posted


def whose(entry: Entry) -> Whose:
    return entry.crew_id, entry.source, entry.purpose


def own_entry(sequence: Sequence) -> Whose:
    return sequence.crew_id, sequence.battle_id or sequence.pk, sequence.kind


def entry_in(crew_id: str, sequence: Sequence) -> Whose:
    return UUID(crew_id), sequence.battle_id or sequence.pk, f"from {sequence.crew_id}"


def _is_played(entry: Entry) -> bool:
    return entry.purpose in REPLAYED or entry.purpose.startswith("from ")


class Timeline:
    """`struck` holds what has been undone."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.ledgers = campaign, Ledgers()
        self.crews = {str(crew.pk): crew for crew in campaign.crews.all()}
        battles = campaign.battles.select_related("stake", "fixture__round")
        self.battles = {battle.pk: battle for battle in battles}
        self.challenges = {each.pk: each for each in campaign.challenges.exclude(stake=None)}
        self.trades = campaign.trades.in_bulk()
        self._bounties = set(campaign.bounties.values_list("payment", flat=True))
        entries = Entry.objects.filter(crew__campaign=campaign)
        self._entries = {e.pk: e for e in entries.only("crew", "source", "purpose", "at")}
        self._first = {whose(entry): entry for entry in reversed(self._entries.values())}
        # What a sequence first posted is read from the sequence, and is most of the ledger.
        played = {entry.pk for entry in self._first.values() if _is_played(entry)}
        rest = entries.filter(pk__in=self._entries.keys() - played)
        self._read = list(rest.defer("totals_before", "totals_after"))
        self.struck: dict[Whose, list[Change]] = defaultdict(list)
        self._still_stored: dict[Whose, list[Change]] = defaultdict(list)
        self._begun = {entry.source: entry.at for entry in reversed(self._entries.values())}
        self._corrected: dict[UUID, datetime] = {}
        for entry in self._read:
            self._note(entry)
        placed = [*self._meetings(), *self._sequences(), *self._postings()]
        self.events = [(at, event) for (at, _), event in sorted(placed, key=lambda each: each[0])]

    def is_void(self, source: UUID) -> bool:
        if challenge := self.challenges.get(source):
            return challenge.status != Challenge.Status.FORFEITED
        if trade := self.trades.get(source):
            return trade.status != Trade.Status.DONE
        return source in self.battles and self.battles[source].status == Battle.Status.VOID

    def given_in(self, trade_id: UUID) -> dict[str, list[Change]]:
        """What a trade took out of each crew."""
        entries = (e for e in self._read if (e.source, e.purpose) == (trade_id, Trade.OUT))
        return {str(entry.crew_id): changes_of(entry) for entry in entries}

    def was_ruled_on(self, source: UUID, at: datetime) -> bool:
        """Whether what was played `at` that time came between a source and a correction of it."""
        return self._begun.get(source, at) < at < self._corrected.get(source, at)

    def _is_derived(self, entry: Entry) -> bool:
        """Whether an entry only records what a sequence, a battle or a correction holds."""
        is_stake = entry.purpose in (MOVED, GIVEN_BACK) and entry.source in self.battles
        return _is_played(entry) or is_stake or bool(CORRECTION.fullmatch(entry.purpose))

    def _note(self, entry: Entry) -> None:
        is_revised = self._first[whose(entry)] != entry
        if CORRECTION.fullmatch(entry.purpose) or (is_revised and entry.purpose != MOVED):
            self._corrected[entry.source] = entry.at
        if undo := UNDO.fullmatch(entry.purpose):
            target = whose(self._entries[int(undo[1])])
            self.struck[target] += struck_by(entry)
            # The first release left what it undid in the sequence's own changes.
            self._still_stored[target] += [] if entry.struck else struck_by(entry)

    def _meetings(self) -> Iterator[tuple[Place, Event]]:
        moves = {e.source: (e.at, e.pk) for e in self._entries.values() if e.purpose == MOVED}
        for battle in self.battles.values():
            if self.is_void(battle.pk):
                continue
            log, at = EVENTS.validate_python(battle.log), battle.reported_at
            if battle.is_scheduled or (log and log[0].text != REPORTED):
                yield (at, -2), Met(battle, is_reported=False)
                at = next((line.at for line in log if line.text == REPORTED), at)
            if not battle.is_scheduled:
                moved = moves.get(battle.pk, (at, 0))
                yield (min(at, moved[0]), -1), Met(battle, is_reported=True)
                yield moved, StakeMoved(battle)

    def _sequences(self) -> Iterator[tuple[Place, Event]]:
        played = self.campaign.sequences.filter(start__isnull=False, kind__in=REPLAYED)
        rows = played.select_related("turn__cycle", "entry").prefetch_related("house_rules")
        rows = rows.defer("transcript", "tallies", "arrival", "amendments", "requests")
        rows = rows.defer("turn__cycle__opening", *(f"entry__{name}" for name in UNREAD))
        sequences = [each for each in rows if not self.is_void(each.battle_id or each.pk)]
        places = {each.pk: self._place_of(each) for each in sequences}
        incomes = {s.turn_id: places[s.pk] for s in sequences if s.kind == Kind.INCOME}
        for each in sequences:
            each.campaign, each.crew = self.campaign, self.crews[str(each.crew_id)]
            if each.battle_id:
                each.battle = self.battles[each.battle_id]
            sent = {key: CHANGES.validate_python(sent) for key, sent in each.sent.items()}
            event = Played(each, without(each.changes, self._still_stored[own_entry(each)]), sent)
            yield places[each.pk] or self._beside(each, incomes.get(each.turn_id)), event

    def _place_of(self, sequence: Sequence) -> Place | None:
        first, finished = self._first.get(own_entry(sequence)), sequence.finished_at
        if first and not (finished and finished < first.at):
            return first.at, first.pk
        return (finished, float("inf")) if finished else None

    def _beside(self, sequence: Sequence, income: Place | None) -> Place:
        """Place a sequence by its battle or turn.

        The first release stored no time for one that changed nothing.
        """
        if sequence.turn is None:
            assert sequence.battle
            return sequence.battle.reported_at + A_MOMENT, 0
        at, pk = income or (sequence.turn.cycle.ended_at or self.campaign.created_at, 0)
        ranks = self.campaign.sequences.filter(turn=sequence.turn, kind=Kind.RANKS).first()
        if sequence.kind == Kind.UPDATE and ranks:
            at, pk = self._place_of(ranks) or (at, pk)
        return at, pk + (TURN.index(Kind(sequence.kind)) - 1) / 10

    def _postings(self) -> Iterator[tuple[Place, Event]]:
        dropped = {key for entry in self._read for key in entry.undoes}
        for entry in self._read:
            entry.crew, place = self.crews[str(entry.crew_id)], (entry.at, entry.pk)
            if self._is_derived(entry):
                for key, changes in asides_in(entry).items():
                    if key not in dropped:
                        yield place, Posted(entry, changes, aside=key)
            elif not self.is_void(entry.source) and not self._is_unpaid(entry):
                yield place, Posted(entry, without(changes_of(entry), self.struck[whose(entry)]))

    def _is_unpaid(self, entry: Entry) -> bool:
        """Whether an entry paid a bounty that has since been taken back."""
        return entry.purpose.startswith(PAYMENT) and entry.pk not in self._bounties
