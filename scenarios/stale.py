"""A request from a page that is out of date: a repeat, an edit to merge, or one to refuse."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from accounts.models import User
from rules.engine.companion import Move
from rules.engine.fields import Check, Input, Pick, Values
from rules.engine.refusal import Conflict
from rules.site.tabletop import Scene
from scenarios.models import Table

MOVED_FIRST = "Someone else moved first. Have a look, then try again."


class Repeated(Conflict):
    """A second tap, or a request that was sent again. The first one counted."""

    def __init__(self) -> None:
        super().__init__("Another tap moved first, and did just this. It counts once.")


@dataclass(frozen=True)
class Merged:
    """`clashes` says how each input now stands, of those that both phones changed."""

    values: Values
    clashes: Mapping[str, str] = field(default_factory=dict)


def check_version(table: Table, seen: int) -> None:
    if seen != table.version:
        raise Conflict(MOVED_FIRST)


def checked_move(
    table: Table, scene: Scene, user: User | None, seen: int, key: str, values: object
) -> object:
    """The values to make a move with now, given that it was chosen at the version `seen`."""
    if seen == table.version:
        return values
    if not 0 <= seen < table.version:
        raise Conflict(MOVED_FIRST)
    since = list(table.steps.filter(version__gt=seen).defer("before", "lines"))
    for step in since:
        if (step.key, step.values, step.by_id) == (key, values, user and user.pk):
            raise Conflict(MOVED_FIRST) if step.is_undone else Repeated()
    move = scene.moves.get(key)
    if not move or not _still_holds(table, move, {step.about for step in since}):
        raise Conflict(MOVED_FIRST)
    if not isinstance(values, dict):
        return values
    result = merged(table, move, seen, values)
    if result.clashes:
        message = "Someone else changed this too. Have a look, and send it again to use yours."
        raise Conflict(message, list(result.clashes.values()))
    return result.values


def check_roll(table: Table, seen: int, faces: Sequence[int] | None) -> None:
    step = table.steps.filter(version=seen + 1, is_undone=False).defer("before").first()
    if step and step.thrown:
        last = step.thrown[-1]
        if (None if last.by_app else list(last.faces)) == (faces and list(faces)):
            raise Repeated
    check_version(table, seen)


def check_undo(table: Table, seen: int) -> None:
    if table.steps.filter(version=seen + 1, is_undone=True).exists():
        raise Repeated
    check_version(table, seen)


def merged(table: Table, move: Move | None, seen: int, values: Values) -> Merged:
    """An edit keeps what its sender changed, and takes the rest from the thing as it is now."""
    if not move or not move.edits:
        return Merged(values)
    shown, result, clashes = _shown_at(table, move, seen), dict(values), {}
    for each in (each for each in move.inputs if each.key in values):
        sent, now = values[each.key], each.default
        if shown and sent == shown[each.key]:
            result[each.key] = now
        elif sent != now and not (shown and now == shown[each.key]):
            clashes[each.key] = f"{each.label} is now “{_in_words(each)}”."
    return Merged(result, clashes)


def _still_holds(table: Table, move: Move, touched: set[str]) -> bool:
    """Whether a move may be made from an old page, when those things have been `touched` since."""
    if move.any_time or move.edits:
        return True
    are_pieces = all(each.startswith(table.companion.pieces) for each in {move.about, *touched})
    return are_pieces and move.about not in touched


def _shown_at(table: Table, move: Move, seen: int) -> Values | None:
    """What an edit's form held at that version, unless an undo or old age has lost it."""
    since = table.steps.filter(version__gt=seen)
    if since.filter(is_undone=True).exists():
        return None
    if first := since.filter(key=move.key).last():
        if first.before is None:
            return None
        move = Scene(table.game, table.companion, first.before).moves[move.key]
    return {each.key: each.default for each in move.inputs}


def _in_words(each: Input) -> str:
    if isinstance(each, Pick):
        return next(option.label for option in each.options if option.key == each.default)
    if isinstance(each, Check):
        return "yes" if each.default else "no"
    return str(each.default)
