"""A crew's pictures, lore and notes: what the rules know nothing of."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.core.exceptions import PermissionDenied
from django.db.models import Q, Value

from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.core.pictures.services import room_in
from campaigns.models import Lore, Note, Picture
from rosters.models import Crew, Fighter

Keepsake = Lore | Note | Picture


@dataclass(frozen=True)
class Written:
    """Both are Markdown."""

    lore: str = ""
    notes: str = ""


def written_of(actor: Actor, crew: Crew, fighter_id: object = None) -> Written:
    about = {"crew": crew, "fighter": fighter_id}
    rows = Lore.objects.filter(**about).values_list(Value("lore"), "text")
    if actor.owns(crew):
        notes = Note.objects.filter(owner=actor.user, **about)
        rows = rows.union(notes.values_list(Value("notes"), "text"))
    return Written(**dict(rows))


def write(
    actor: Actor,
    crew: Crew,
    fighter: Fighter | None,
    lore: str | None = None,
    notes: str | None = None,
) -> None:
    """None leaves one as it is, and no text removes it."""
    about: dict[str, Any] = {"crew": crew, "fighter": fighter}
    with locked(actor.campaign, crew, *filter(None, [fighter])):
        actor.must_control(crew)
        if notes is not None and not actor.owns(crew):
            raise PermissionDenied(f"Only the player of {crew.name} keeps notes on them.")
        for model, text, which in (
            (Lore, lore, about),
            (Note, notes, about | {"owner": actor.user}),
        ):
            if text:
                model.objects.update_or_create(**which, defaults={"text": text})
            elif text is not None:
                model.objects.filter(**which).delete()


def _of(crew: Crew) -> list[Keepsake]:
    notes = crew.note_set.filter(owner=crew.owner)
    kinds = (crew.lore_set.all(), notes, crew.pictures.filter(side=None))
    return [each for rows in kinds for each in rows.select_related("fighter")]


def inherit(crew: Crew) -> None:
    """Give a copy those of its player's latest earlier one. Fighters are known by name."""
    line = Crew.objects.filter(Q(lineage=crew.lineage) | Q(pk=crew.lineage))
    earlier = line.filter(owner=crew.owner).exclude(pk=crew.pk).order_by("created_at").last()
    namesakes = {each.name: each for each in crew.fighters.filter(struck=False)}
    room = room_in(crew.campaign)
    for each in _of(earlier) if earlier else ():
        twin = namesakes.get(each.fighter.name) if each.fighter else None
        if each.fighter and (each.fighter.struck or not twin):
            continue
        each.pk, each.crew, each.fighter = None, crew, twin
        if type(each).objects.filter(crew=crew, fighter=twin).exists():
            continue
        if isinstance(each, Picture):
            each.pk, each.campaign, room = uuid4(), crew.campaign, room - each.size
            if room < 0:
                return
        each.save(force_insert=True)


@contextmanager
def kept(crew: Crew) -> Iterator[None]:
    """For a block that makes a crew again under its id. Its fighters wait as struck rows."""
    keepsakes = _of(crew)
    yield
    for fighter in {each.fighter for each in keepsakes if each.fighter}:
        fighter.struck = True
        fighter.save(force_insert=True)
    for each in keepsakes:
        each.save(force_insert=True)
