"""The open moves, sorted into the buttons and forms of a page."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from rules.engine.companion import Move
from rules.engine.fields import Values
from rules.engine.refusal import Refusal
from web.inputs import Bound


@dataclass(frozen=True)
class Refused:
    """What was sent and turned down, so that its form can be shown again as it was typed.

    `clashes` says what another phone has put in any input that this one changed too.
    """

    refusal: Refusal
    status: int
    key: str
    values: Values
    clashes: Mapping[str, str] = field(default_factory=dict)

    def unplaced(self, controls: "Controls") -> list[tuple[str, object]]:
        """What was typed, if its form is no longer there to hold it."""
        groups = (group for about in controls.values() for group in about)
        if any(form.refused for group in groups for form in group.forms):
            return []
        typed = ((key, value) for key, value in self.values.items() if value)
        return [(key.replace("_", " ").capitalize(), value) for key, value in typed]


@dataclass(frozen=True)
class MoveForm:
    move: Move
    refused: Refused | None

    @cached_property
    def inputs(self) -> list[Bound]:
        sent = self.refused.values if self.refused else {}
        return [
            Bound(each, self.move.key, sent.get(each.key, each.default), self._error_at(each.key))
            for each in self.move.inputs
        ]

    @property
    def common(self) -> list[Bound]:
        return [each for each in self.inputs if not each.input.rare]

    @property
    def rare(self) -> list[Bound]:
        return [each for each in self.inputs if each.input.rare]

    def _error_at(self, key: str) -> str:
        if not self.refused:
            return ""
        refusal, clash = self.refused.refusal, self.refused.clashes.get(key, "")
        return refusal.message if refusal.field in (key, f"values.{key}") else clash


@dataclass
class Group:
    name: str
    buttons: list[Move] = field(default_factory=list)
    forms: list[MoveForm] = field(default_factory=list)

    @property
    def reasons(self) -> list[str]:
        """Why any of its buttons is disabled."""
        return list(dict.fromkeys(move.barred for move in self.buttons if move.barred))


Controls = dict[str, list[Group]]


def arranged(moves: Iterable[Move], refused: Refused | None) -> Controls:
    """The groups of moves about each thing. Asking about anything else gives none."""
    found: dict[tuple[str, str], Group] = {}
    for move in moves:
        group = found.setdefault((move.about, move.group), Group(move.group))
        if move.inputs and not move.barred:
            group.forms.append(
                MoveForm(move, refused if refused and refused.key == move.key else None)
            )
        else:
            group.buttons.append(move)
    controls: Controls = defaultdict(list)
    for (about, _), group in found.items():
        controls[about].append(group)
    return controls


def buttons(groups: Iterable[Group], name: str) -> list[Move]:
    return [move for group in groups if group.name == name for move in group.buttons]
