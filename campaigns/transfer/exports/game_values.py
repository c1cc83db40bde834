"""Whether the values in a file are those that its game declares."""

from collections.abc import Iterator
from dataclasses import asdict, fields, is_dataclass
from functools import partial
from typing import Any

from campaigns.play.standings import measures
from campaigns.sequences.records import RollRecord
from campaigns.transfer.exports.format import CampaignFile, FighterRow, ItemRow, SequenceRow
from campaigns.transfer.exports.parts import PARTS
from campaigns.transfer.exports.rows import rows_in
from campaigns.transfer.exports.shapes import Shape
from rules.engine.changes import Adjust, Edit
from rules.engine.companion import Said, Wanted
from rules.engine.crew import Crew, CrewStatus, Fighter, FighterStatus, Item, Mark
from rules.engine.dice import dice
from rules.engine.game import AnyGame
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rulebook
from rules.engine.transcript import Line
from rules.engine.versions import Version
from rules.site.shapes import faults_in
from rules.site.transcripts import in_full

EDITED = {"name": str, "status": str, "holder": str | None, "tags": tuple, "sets": tuple}
STATUSES = {*CrewStatus, *FighterStatus}


def faults(file: CampaignFile, game: AnyGame) -> Iterator[str]:
    versions, phases = {}, set[str]()
    used = {rules.rulebook for rules in file.house_rules}
    for where, row in rows_in(file, "rulebooks"):
        versions[row.id] = Version.of(game.key, row.data)
        if row.id not in used:
            yield f"{where}: no house rules are laid over it."
        if versions[row.id].digest != row.digest:
            yield f"{where}: it has been changed, or its keys reordered, since it was exported."
    for where, rules in rows_in(file, "house_rules"):
        game = game.pinned(partial(versions.__getitem__, rules.rulebook))
        try:
            game.check(rules.overlay)
        except Refusal as refusal:
            yield f"{', '.join(filter(None, [where, refusal.field]))}: {refusal.message}"
        if game.season:
            phases |= {phase.key for phase in game.season.phases(game.rulebook())}
    book = game.rulebook(file.house_rules[-1].overlay)
    for part in PARTS:
        for where, row in rows_in(file, part.name):
            found = (fault for value in _within(row) for fault in _faults_of(value, game, book))
            yield from (f"{where}: {fault}." for fault in found)
    factions = {option.key for option in game.factions(book)}
    for crew in file.crews:
        if crew.faction not in factions and (crew.faction or not crew.is_non_player):
            yield f"{crew.name} is of a {game.words.faction} that {game.name} does not have."
    named = {cycle.phase for cycle in file.cycles} | {b.phase for b in file.battles if b.phase}
    named |= {planned.phase.key for planned in file.campaign.cycles_ahead or ()}
    yield from (f"{game.name} has no phase called “{name[:40]}”." for name in named - phases)
    own = file.campaign
    yield from measures.faults_in_layout(game, own.columns, own.ranking, own.own_columns)


def _within(value: Any) -> Iterator[Any]:
    """Every row and dataclass in a value, however deep."""
    if isinstance(value, Shape) or is_dataclass(value):
        yield value
        value = vars(value)
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            if not isinstance(each, str | int):
                yield from _within(each)


def _faults_of(value: Any, game: AnyGame, book: Rulebook) -> Iterator[str]:
    match value:
        case Crew() | Fighter() | Item() | Mark():
            yield from faults_in(value, game, book)
        case FighterRow() | ItemRow():
            shape = Fighter if isinstance(value, FighterRow) else Item
            own = {f.name: getattr(value, f.name) for f in fields(shape) if hasattr(value, f.name)}
            yield from faults_in(shape(**own), game, book)
        case SequenceRow():
            lines = in_full([*map(dict, value.transcript)], [*map(asdict, value.rolls)])
            yield from (fault for line in lines for fault in _faults_of(line, game, book))
        case Adjust() if value.counter not in game.counters:
            yield f"{game.name} does not count “{value.counter[:40]}”"
        case Edit() if not all(_can_be(value.field, each) for each in (value.old, value.new)):
            yield f"that is no value for “{value.field}”"
        case RollRecord() if not _can_be_thrown(value.dice, value.faces):
            yield f"“{value.label[:40]}” is not a roll that can be made"
        case Line(kind="roll") | Wanted() if not _can_be_thrown(value.dice):
            yield f"there are no dice called “{value.dice[:40]}”"
        case Said() if value.dice and not _can_be_thrown(value.dice):
            yield f"there are no dice called “{value.dice[:40]}”"


def _can_be(field: str, value: object) -> bool:
    kind: Any = EDITED[field]
    return isinstance(value, kind) and (field != "status" or value in STATUSES)


def _can_be_thrown(name: str, faces: tuple[int, ...] | None = None) -> bool:
    try:
        thrown = dice(name)
        if faces is not None:
            thrown.clean(list(faces))
    except (Refusal, ValueError):
        return False
    return True
