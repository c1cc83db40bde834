"""The closed set of things that can happen to a crew. Each has an exact inverse.

`subject` is the id of the crew, or of one of its fighters or items.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from rules.engine.crew import Counted, Crew, Fighter, Holding, Item, Mark, Marked
from rules.engine.refusal import Conflict

Thing = Annotated[Fighter | Item | Holding, Field(discriminator="type")]
Editable = Literal["name", "status", "tags", "holder", "sets"]
EditValue = str | tuple[str, ...] | None
SHELVES = {"fighter": "fighters", "item": "items", "holding": "holdings"}


@dataclass(frozen=True)
class Adjust:
    subject: str
    counter: str
    by: int
    reason: str = ""
    op: Literal["adjust"] = "adjust"

    def inverse(self) -> "Adjust":
        return replace(self, by=-self.by)

    def apply(self, crew: Crew) -> Crew:
        subject = find(crew, self.subject)
        if not isinstance(subject, Counted):
            raise Conflict(f"{subject.name} has nothing to count.")
        counters = subject.counters | {self.counter: subject.count(self.counter) + self.by}
        return _put(crew, replace(subject, counters={k: n for k, n in counters.items() if n}))


@dataclass(frozen=True)
class Edit:
    subject: str
    field: Editable
    old: EditValue
    new: EditValue
    reason: str = ""
    op: Literal["edit"] = "edit"

    def inverse(self) -> "Edit":
        return replace(self, old=self.new, new=self.old)

    def apply(self, crew: Crew) -> Crew:
        subject = find(crew, self.subject)
        if not hasattr(subject, self.field) or getattr(subject, self.field) != self.old:
            moved = self.field in ("holder", "sets")
            raise Conflict(f"{subject.name} has {'been moved' if moved else 'changed'} since.")
        update: dict[str, Any] = {self.field: self.new}
        return _put(crew, replace(subject, **update))


@dataclass(frozen=True)
class Add:
    thing: Thing
    reason: str = ""
    op: Literal["add"] = "add"

    @property
    def subject(self) -> str:
        return self.thing.id

    def inverse(self) -> "Remove":
        return Remove(self.thing, self.reason)

    def apply(self, crew: Crew) -> Crew:
        shelf = shelf_of(crew, self.thing.type)
        if self.thing.id in shelf:
            raise Conflict(f"{crew.name} already has {self.thing.name}.")
        return _shelve(crew, self.thing.type, {**shelf, self.thing.id: self.thing})


@dataclass(frozen=True)
class Remove:
    """Gear sold or lost, a holding ceded, a hiring undone. A death is an `Edit` of status."""

    thing: Thing
    reason: str = ""
    op: Literal["remove"] = "remove"

    @property
    def subject(self) -> str:
        return self.thing.id

    def inverse(self) -> Add:
        return Add(self.thing, self.reason)

    def apply(self, crew: Crew) -> Crew:
        shelf = dict(shelf_of(crew, self.thing.type))
        held = shelf.pop(self.thing.id, None)
        if held is None:
            raise Conflict(f"{crew.name} no longer has {self.thing.name}.")
        if held != self.thing:
            raise Conflict(f"{self.thing.name} has been moved or changed since.")
        return _shelve(crew, self.thing.type, shelf)


@dataclass(frozen=True)
class AddMark:
    subject: str
    mark: Mark
    reason: str = ""
    op: Literal["add_mark"] = "add_mark"

    def inverse(self) -> "DropMark":
        return DropMark(self.subject, self.mark, self.reason)

    def apply(self, crew: Crew) -> Crew:
        subject = find(crew, self.subject)
        if any(mark.id == self.mark.id for mark in subject.marks):
            raise Conflict(f"{subject.name} already has {self.mark.name}.")
        return _put(crew, replace(subject, marks=in_order([*subject.marks, self.mark])))


@dataclass(frozen=True)
class DropMark:
    subject: str
    mark: Mark
    reason: str = ""
    op: Literal["drop_mark"] = "drop_mark"

    def inverse(self) -> AddMark:
        return AddMark(self.subject, self.mark, self.reason)

    def apply(self, crew: Crew) -> Crew:
        subject = find(crew, self.subject)
        if self.mark not in subject.marks:
            raise Conflict(f"{subject.name} no longer has {self.mark.name}.")
        return _put(crew, replace(subject, marks=tuple(m for m in subject.marks if m != self.mark)))


Change = Adjust | Edit | Add | Remove | AddMark | DropMark
CHANGES: TypeAdapter[list[Change]] = TypeAdapter(list[Annotated[Change, Field(discriminator="op")]])


def edit(subject: Marked, field: Editable, new: EditValue, reason: str = "") -> Edit:
    return Edit(subject.id, field, getattr(subject, field), new, reason)


def applied(crew: Crew, changes: Iterable[Change]) -> Crew:
    for change in changes:
        crew = change.apply(crew)
    return crew


def inverses(changes: Iterable[Change]) -> list[Change]:
    return [change.inverse() for change in reversed(list(changes))]


def taken_back(changes: Iterable[Change]) -> list[Change]:
    """Inverses whose reasons say that they undo something."""
    return [
        replace(change, reason=f"Undone: {change.reason}".removesuffix(": "))
        for change in inverses(changes)
    ]


def in_order(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """Marks keep one order, so that an undo restores an equal crew."""
    return tuple(sorted(marks, key=lambda mark: (mark.kind, mark.name, mark.id)))


def find(crew: Crew, subject: str) -> Marked:
    found = crew if subject == crew.id else crew.fighters.get(subject) or crew.items.get(subject)
    if found is None:
        raise Conflict(f"Something that {crew.name} had then has since been sold or lost.")
    return found


def shelf_of(crew: Crew, thing_type: str) -> Mapping[str, Thing]:
    shelf: Mapping[str, Thing] = getattr(crew, SHELVES[thing_type])
    return shelf


def _shelve(crew: Crew, thing_type: str, shelf: Mapping[str, Thing]) -> Crew:
    update: dict[str, Any] = {SHELVES[thing_type]: shelf}
    return replace(crew, **update)


def _put(crew: Crew, subject: Marked) -> Crew:
    if isinstance(subject, Crew):
        return subject
    assert isinstance(subject, Fighter | Item)
    return _shelve(crew, subject.type, {**shelf_of(crew, subject.type), subject.id: subject})
