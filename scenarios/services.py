"""Starting a table, and playing at it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from random import Random, SystemRandom
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from rulebooks.models import store
from rules.engine.companion import KitMove, Said
from rules.engine.crew import Crew
from rules.engine.refusal import Conflict, Refusal
from rules.games import all_companions
from rules.site.tabletop import Played, Scene, lay
from scenarios import limits, stale
from scenarios.models import LINES, Step, Table

SALT = "scenarios.services"  # Changing it would deal other cards in games under way.


@dataclass(frozen=True)
class Player:
    """Whoever is at the table, and what the app rolls with for them.

    `guest` names the browser of someone who has not signed in.
    """

    user: User | None
    chance: Random = field(default_factory=SystemRandom)
    guest: str = ""

    @classmethod
    def of(cls, visitor: object) -> "Player":
        return cls(visitor if isinstance(visitor, User) else None)


def start(
    kind: str,
    owner: User | None,
    kit: Table | None = None,
    crews: Sequence[Crew] = (),
    house_rules: Mapping[str, Any] | None = None,
    *,
    guest: str = "",
    rulebook: str = "",
) -> Table:
    """A game takes a copy of its `kit`, so later edits leave it alone. So does a new library.

    It is pinned to the shipped rulebook, unless `rulebook` is the digest of a campaign's.
    """
    game, companion = all_companions()[kind]
    table = Table(kind=kind, owner=owner, guest=guest, is_hosted=bool(crews))
    table.rulebook_id = rulebook or store(game.key, game.shipped)
    if kit and kit.companion is not (companion if table.is_library else companion.kit):
        raise Refusal(f"{companion.name} is not played with that.", field="kit")
    if table.is_library:
        table.is_kept = bool(kit and kit.is_kept)
    else:
        table.kit = kit
    scene = lay(table.game, companion, house_rules, crews, kit.scene() if kit else None)
    _keep(table, scene.stored)
    table.save()
    if kit:
        Table.objects.filter(pk=kit.pk).update(used_at=table.used_at)
    return table


def move(
    table: Table, player: Player, version: int, key: str, values: object, *, app_rolls: bool = False
) -> None:
    """Make a move, or begin one that then waits for a roll."""
    with _changing(table, player):
        scene, latest = table.scene(), table.steps.defer("before").first()
        current = stale.checked_move(table, scene, player.user, version, key, values)
        if latest and (wanted := latest.waiting_for):
            raise Conflict(f"A roll comes first: {wanted.label}.")
        number = latest.number + 1 if latest else 1
        if number > limits.MOST_STEPS:
            raise Refusal(f"A table takes at most {limits.MOST_STEPS} moves.")
        draws = _draws(table, number)
        played = scene.play(key, current, player.chance, app_rolls=app_rolls, draws=draws)
        step = Step(table=table, number=number, key=key, values=values, by=player.user)
        step.about, step.before = scene.moves[key].about, table.state
        if saves := scene.moves[key].saves:
            step.saved_as = _save(table, player, saves)
        _record(table, step, _with_saving(table, player, step, scene, played))
        old = table.steps.filter(number__lte=number - limits.UNDO_DEPTH, before__isnull=False)
        old.update(before=None)


def roll(table: Table, player: Player, version: int, faces: Sequence[int] | None) -> None:
    """Give the waiting move its dice. With no `faces`, the app rolls all that it still needs."""
    with _changing(table, player):
        stale.check_roll(table, version, faces)
        step = table.steps.first()
        if not step or not (wanted := step.waiting_for):
            raise Conflict("No roll is waiting.")
        thrown = step.thrown
        if faces is not None:
            thrown.append(Said(wanted.label, wanted.dice, wanted.clean(faces)))
        scene, chance, draws = table.scene(), player.chance, _draws(table, step.number)
        played = scene.play(
            step.key, step.values, chance, thrown, app_rolls=faces is None, draws=draws
        )
        _record(table, step, played)


def undo(table: Table, player: Player, version: int) -> None:
    with _changing(table, player):
        stale.check_undo(table, version)
        step = table.steps.filter(is_undone=False).first()
        if step is None:
            raise Refusal("There is nothing to undo.")
        if step.before is None:
            raise Refusal(f"Only the last {limits.UNDO_DEPTH} moves can be undone.")
        _keep(table, step.before)
        step.is_undone, step.before, step.version = True, None, table.version + 1
        step.save()
        if step.saved_as:
            _unsave(step.saved_as, player)


def close(table: Table, player: Player, version: int) -> None:
    """Settle a finished game for good, as it stood at `version`."""
    with _changing(table, player):
        stale.check_version(table, version)
        if not table.is_over:
            raise Conflict("The game is not over yet.")
        table.is_closed = True
        table.steps.update(before=None)


def clear_expired() -> None:
    Table.objects.expired().only("pk").delete()


def adopt(user: User, guest: str) -> None:
    """Give a user what their browser made before it signed in."""
    Table.objects.by_link().filter(owner=None, guest=guest).update(owner=user, guest="")


def disown(user: User) -> None:
    """Leave a user's tables and libraries to expire, unless someone else takes them up."""
    user.tables.update(owner=None, is_kept=False)


def _with_saving(table: Table, player: Player, step: Step, was: Scene, played: Played) -> Played:
    """Save to the library whatever a move brought in. What cannot be saved now stays on offer."""
    if not table.companion.kit:
        return played
    for key, opened in replace(was, stored=played.stored).moves.items():
        if not opened.saves or key in was.moves:
            continue
        try:
            step.saved_as = _save(table, player, opened.saves)
        except (Refusal, PermissionDenied) as reason:
            played.lines.append(Said(f"It is only at this table so far. {reason}"))
        else:
            saved = replace(was, stored=played.stored).play(key, {}, player.chance)
            played = replace(played, stored=saved.stored, lines=played.lines + saved.lines)
    return played


def _save(table: Table, player: Player, wanted: KitMove) -> Step:
    """Make a move in a game's library. A game that has none is given one, which is the player's."""
    assert table.companion.kit
    library = table.kit_id and Table.objects.select_for_update(no_key=True).get(pk=table.kit_id)
    table.kit = library or start(table.companion.kit.key, player.user, guest=player.guest)
    move(table.kit, player, table.kit.version, wanted.key, wanted.values)
    return table.kit.steps.defer("before").latest("number")


def _unsave(saved: Step, player: Player) -> None:
    """Take it out of the library too, unless more has been done there since."""
    library = Table.objects.select_for_update(no_key=True).get(pk=saved.table_id)
    latest = library.steps.filter(is_undone=False).first()
    if latest == saved and latest.before and library.is_open_to(player.user):
        undo(library, player, library.version)


def _draws(table: Table, number: int) -> Random:
    """The chance for a table's step of that number. It is new after every move that stands.

    Undoing a flip brings the same chance back, so that it cannot fish for another card.
    """
    standing = table.steps.filter(is_undone=False, number__lt=number).count()
    state = json.dumps(table.state, sort_keys=True)
    return Random(salted_hmac(SALT, f"{table.pk} {standing} {state}").hexdigest())


@contextmanager
def _changing(table: Table, player: Player) -> Iterator[None]:
    """Change a table, alone."""
    with transaction.atomic():
        try:
            table.refresh_from_db(from_queryset=Table.objects.select_for_update(no_key=True))
        except Table.DoesNotExist:
            raise Conflict("This table has been cleared away.") from None
        if table.is_closed:
            raise Conflict("This game has been reported, so it can no longer change.")
        if not table.is_open_to(player.user):
            raise PermissionDenied(f"Only {table.owner} can change the library “{table.progress}”.")
        yield
        table.version, table.used_at = table.version + 1, timezone.now()
        table.is_kept = table.is_library
        _claim(table, player)
        table.save()


def _claim(table: Table, player: Player) -> None:
    """A table with no owner goes to the first user who plays at it.

    A guest's library waits for that guest, since another owner would shut them out of it.
    """
    if table.owner_id or (table.is_library and table.guest):
        return
    if player.user:
        table.owner, table.guest = player.user, ""
    elif table.is_library:
        table.guest = player.guest


def _record(table: Table, step: Step, played: Played) -> None:
    if len(json.dumps(played.stored)) > limits.MOST_STATE_KB * 1024:
        raise Refusal(f"A table holds at most {limits.MOST_STATE_KB} KB. Remove something first.")
    step.label, step.lines = played.label, LINES.dump_python(played.lines, mode="json")
    step.wanted = asdict(played.wanted) if played.wanted else None
    step.version = table.version + 1
    step.save()
    _keep(table, played.stored)


def _keep(table: Table, stored: dict[str, Any]) -> None:
    scene = Scene(table.game, table.companion, stored)
    table.state, table.progress, table.is_over = stored, scene.progress, bool(scene.scores)
