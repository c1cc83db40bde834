"""A battle's state and its log, from its events. Their order and any repeats make no difference."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from rules.engine.live import DOWN, Blow, Force, Live, State
from rules.site.live_events import Event, EventKind, owners_in, tracker_of

OUT, ROLLED, ROUND = "out", "rolled", "round"
Cell = tuple[str, str]


@dataclass(frozen=True)
class LogLine:
    """All the events that say one thing. Undoing it undoes their `ids`, and `reverts` some cells.

    One that `is_doubted` has another that gives the same blow to somebody else.
    """

    ids: tuple[str, ...]
    kind: EventKind
    round: int
    text: str
    can_undo: bool = False
    is_undone: bool = False
    is_doubted: bool = False
    reverts: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Said:
    """The first of some events that say the same, and the ids of all."""

    event: Event
    ids: tuple[str, ...]


def cell(owner: str, key: str) -> str:
    """The name of a figure on a page."""
    return f"{owner}.{key}"


class Log:
    def __init__(self, forces: Sequence[Force], events: Iterable[Event]) -> None:
        self.forces, self.owners = forces, owners_in(forces)
        self.events = sorted({e.id: e for e in events}.values(), key=lambda e: (e.clock, e.id))
        undone = {key for event in self.events for key in event.undoes}
        told = [event for event in self.events if event.kind is not EventKind.UNDO]
        self.standing = _merged(e for e in told if e.id not in undone or e.kind is EventKind.ROLL)
        self._undone = _merged(e for e in told if e.id in undone and e.kind is not EventKind.ROLL)

    def _of(self, *kinds: EventKind) -> list[Event]:
        return [said.event for said in self.standing if said.event.kind in kinds]

    @cached_property
    def _rivals(self) -> dict[tuple[str, str, int], list[Event]]:
        """Each blow's accounts. The one that counts is first: it names somebody, if any does."""
        accounts = defaultdict(list)
        for event in sorted(self._of(EventKind.TAKEDOWN, EventKind.DOWN), key=_credit):
            accounts[_blow(event)].append(event)
        return accounts

    @cached_property
    def state(self) -> State:
        values: dict[Cell, int] = {}
        for event in self._of(EventKind.MARK, EventKind.DOWN, EventKind.DEED):
            key = _cell_of(event)
            if event.kind is EventKind.DEED:
                tracker = tracker_of(self.owners[event.target], event.key)
                values[key] = min(values.get(key, 0) + 1, tracker.most if tracker else 0)
            else:
                values[key] = 1 if event.kind is EventKind.DOWN else event.value
        blows = [(e.kind, Blow(e.by, e.target, e.round)) for e, *_ in self._rivals.values()]
        return State(
            self.forces,
            round=max((event.value for event in self._of(EventKind.ROUND)), default=1),
            takedowns={blow.target: blow for kind, blow in blows if kind is EventKind.TAKEDOWN},
            downings=[blow for kind, blow in blows if kind is EventKind.DOWN],
            values=values,
            rolls={event.target: event.faces for event in self._of(EventKind.ROLL)},
        )

    @property
    def cells(self) -> dict[str, int]:
        """Whatever differs from the start."""
        state = self.state
        return {
            ROUND: state.round,
            **{cell(*key): value for key, value in state.values.items()},
            **{cell(target, OUT): 1 for target in state.takedowns},
            **{cell(target, ROLLED): 1 for target in state.rolls},
        }

    @cached_property
    def latest(self) -> dict[str, int]:
        """The highest number that each cell's deeds or downings have had."""
        events = sorted(self._of(EventKind.DEED, EventKind.DOWN), key=lambda event: event.value)
        return {cell(*_cell_of(event)): event.value for event in events}

    def lines(self, live: Live[Any]) -> list[LogLine]:
        """Oldest first."""
        lines = [*self._standing_lines(live)]
        lines += [(said, replace(self._line(said, live), is_undone=True)) for said in self._undone]
        return [line for _, line in sorted(lines, key=lambda each: each[0].event.clock)]

    def _standing_lines(self, live: Live[Any]) -> Iterator[tuple[Said, LogLine]]:
        last = {_cell_of(said.event): said for said in self.standing if said.event.target}
        before = State(self.forces)
        values: dict[Cell, int] = {}
        for said in self.standing:
            event, key = said.event, _cell_of(said.event)
            reverts: dict[str, int] = {}
            if event.kind is EventKind.ROUND and event.value == self.state.round:
                reverts[ROUND] = event.value - 1
            elif event.kind is EventKind.DEED:
                reverts[cell(*key)] = self.state.values[key] - 1
            elif event.kind is not EventKind.ROLL and last.get(key) is said:
                start = before.value(self.owners[event.target], key[1])
                reverts[cell(*key)] = values.get(key, start)
            values[key] = event.value if event.kind is EventKind.MARK else 1
            yield (
                said,
                replace(
                    self._line(said, live),
                    can_undo=event.kind is not EventKind.ROLL,
                    is_doubted=len(self._rivals.get(_blow(event), ())) > 1,
                    reverts=tuple(reverts.items()),
                ),
            )

    def _line(self, said: Said, live: Live[Any]) -> LogLine:
        return LogLine(said.ids, said.event.kind, said.event.round, self._words(said.event, live))

    def _words(self, event: Event, live: Live[Any]) -> str:
        if event.kind is EventKind.ROUND:
            return f"Round {event.value} begins"
        name = self.name_of(event.target)
        if event.kind is EventKind.ROLL:
            faces = ", ".join(map(str, event.faces))
            return f"{name} rolled {faces} ({'app' if event.by_app else 'typed'}): {event.result}"
        if event.kind in (EventKind.TAKEDOWN, EventKind.DOWN):
            state = live.out if event.kind is EventKind.TAKEDOWN else live.down
            return (
                f"{self.name_of(event.by)} left {name} {state}" if event.by else f"{name}: {state}"
            )
        tracker = tracker_of(self.owners[event.target], event.key)
        assert tracker
        if tracker.kind == "level":
            return f"{name}: {tracker.label} {event.value}"
        return f"{name}: {tracker.label}" + ("" if event.value else " cleared")

    def name_of(self, key: str) -> str:
        """With their crew's, if somebody else at the table has the same."""
        name = self.owners[key].name
        is_shared = key in self.state.force_of and name in self._shared_names
        return f"{name} ({self.state.force_of[key].name})" if is_shared else name

    @cached_property
    def _shared_names(self) -> set[str]:
        names = [model.name for model in self.state.models.values()]
        return {name for name in names if names.count(name) > 1}


def _cell_of(event: Event) -> Cell:
    keys = {EventKind.TAKEDOWN: OUT, EventKind.DOWN: DOWN, EventKind.ROLL: ROLLED}
    return event.target, keys.get(event.kind, event.key)


def _blow(event: Event) -> tuple[str, str, int]:
    return event.kind, event.target, event.value


def _credit(event: Event) -> tuple[bool, int, str]:
    return not event.by, event.round, event.by


def _merged(events: Iterable[Event]) -> list[Said]:
    """Marks say the same only while nothing else has been said of their tracker in between."""
    alike: dict[object, list[Event]] = defaultdict(list)
    by_cell = sorted(events, key=_cell_of)
    runs = groupby(by_cell, lambda event: (_cell_of(event), event.kind, event.value))
    for number, (about, run) in enumerate(runs):
        for event in run:
            alike[number if event.kind is EventKind.MARK else (about, event.by)].append(event)
    merged = (
        Said(replace(same[0], round=min(e.round for e in same)), tuple(e.id for e in same))
        for same in alike.values()
    )
    return sorted(merged, key=lambda said: (said.event.clock, said.event.id))
