"""What can be said of a battle in play, and whether it makes sense."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import PlainSerializer, TypeAdapter

from rules.engine.live import CHECKED, DOWN, Force, Model, Tracker
from rules.engine.refusal import Refusal

MOST_ROUNDS, MOST_EVENTS, MOST_NTH = 99, 5000, 999
LATEST_CLOCK = 2**50
# Stored as text, since a campaign file takes no number that large.
Clock = Annotated[int, PlainSerializer(str)]


class EventKind(StrEnum):
    TAKEDOWN = "takedown"
    DOWN = "down"
    MARK = "mark"
    DEED = "deed"
    ROUND = "round"
    ROLL = "roll"
    UNDO = "undo"


@dataclass(frozen=True, kw_only=True)
class Event:
    """One tap. It means the same whenever it arrives, so it says all that its phone knew.

    A mark's `value` is the tracker's new one. A deed's or a downing's says which one it is, the
    first or the second, so that two phones that saw the same thing say the same. `clock` orders
    the marks. A roll's `result` is in the rulebook's words.
    """

    id: str
    kind: EventKind
    target: str = ""
    by: str = ""
    key: str = ""
    value: int = 0
    round: int = 1
    clock: Clock = 0
    undoes: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    result: str = ""
    by_app: bool = False


# What each kind says, beside its id, its round and its clock.
SAID_BY = {
    EventKind.TAKEDOWN: ("target", "by"),
    EventKind.DOWN: ("target", "by", "value"),
    EventKind.MARK: ("target", "key", "value"),
    EventKind.DEED: ("target", "key", "value"),
    EventKind.ROUND: ("value",),
    EventKind.ROLL: ("target", "faces"),
    EventKind.UNDO: ("undoes",),
}
EVENTS, FORCE = TypeAdapter(list[Event]), TypeAdapter(Force)
CHECK_MADE = Tracker(CHECKED, "Check made", "turn")


def owners_in(forces: Sequence[Force]) -> dict[str, Force | Model]:
    models = {model.id: model for force in forces for model in force.models}
    return {**models, **{force.id: force for force in forces}}


def tracker_of(owner: Force | Model, key: str) -> Tracker | None:
    trackers = (*owner.trackers, CHECK_MADE) if isinstance(owner, Force) else owner.trackers
    return next((each for each in trackers if each.key == key), None)


def check(event: Event, forces: Sequence[Force]) -> None:
    """Only against who is there: what else has been said may yet arrive, or be undone."""
    owners, kind = owners_in(forces), event.kind
    if kind is EventKind.UNDO:
        if not event.undoes:
            raise Refusal("Say which events are undone.", field="undoes")
        return
    if kind is EventKind.ROUND:
        _check_value(event, 2, MOST_ROUNDS, "The round")
        return
    target = owners.get(event.target)
    if target is None or (
        kind not in (EventKind.MARK, EventKind.DEED) and isinstance(target, Force)
    ):
        raise Refusal("Its target is not in this battle.", field="target")
    if kind in (EventKind.TAKEDOWN, EventKind.DOWN) and event.by:
        if not isinstance(owners.get(event.by), Model):
            raise Refusal("The one who did it is not in this battle.", field="by")
        if event.by == event.target:
            raise Refusal(f"For what {target.name} did to themselves, name nobody.", field="by")
    if kind is EventKind.DOWN:
        if not tracker_of(target, DOWN):
            raise Refusal(f"{target.name} can only be taken right out.", field="kind")
        _check_value(event, 1, MOST_NTH, "Which time it is")
    if kind in (EventKind.MARK, EventKind.DEED):
        _check_tracked(event, target)


def _check_tracked(event: Event, target: Force | Model) -> None:
    tracker = tracker_of(target, event.key)
    if tracker is None or (tracker.kind == "deed") != (event.kind is EventKind.DEED):
        raise Refusal(f"{target.name} has no {event.kind} called “{event.key}”.", field="key")
    limits = {"deed": (1, MOST_NTH), "turn": (0, MOST_ROUNDS)}
    _check_value(event, *limits.get(tracker.kind, (0, tracker.most)), tracker.label)


def _check_value(event: Event, low: int, high: int, label: str) -> None:
    if not low <= event.value <= high:
        raise Refusal(f"{label} must be from {low} to {high}.", field="value")
