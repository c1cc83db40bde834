"""What a sequence remembers about its dice and about changes of mind."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter

from campaigns.models import Sequence


@dataclass(frozen=True)
class RollRecord:
    """A die, once rolled, stays on record. `replaced` marks one that was rolled again."""

    key: str
    label: str
    dice: str
    faces: tuple[int, ...]
    result: str
    by_app: bool
    by: str
    at: datetime
    replaced: bool = False


@dataclass(frozen=True)
class Amendment:
    """A roll, or an answer before one, that was changed afterwards."""

    title: str
    reason: str
    by: str
    at: datetime


@dataclass(frozen=True)
class Waiver(Amendment):
    code: str


ROLLS = TypeAdapter(list[RollRecord])
AMENDMENTS = TypeAdapter(list[Amendment])
WAIVERS = TypeAdapter(list[Waiver])


@dataclass(frozen=True)
class DiceLog:
    """A sequence's rolls: those that count, and those left behind by a change."""

    standing: list[RollRecord]
    abandoned: list[RollRecord]
    amendments: list[Amendment]
    allowances: list[Waiver]


def dice_log(sequence: Sequence) -> DiceLog:
    used = {line.get("key") for line in sequence.transcript}
    rolls = ROLLS.validate_python(sequence.rolls)
    if not sequence.version:  # Those rolled at the table, before the sequence has come to them.
        used |= {roll.key for roll in rolls}
    return DiceLog(
        standing=[roll for roll in rolls if roll.key in used and not roll.replaced],
        abandoned=[roll for roll in rolls if roll.key not in used or roll.replaced],
        amendments=AMENDMENTS.validate_python(sequence.amendments),
        allowances=WAIVERS.validate_python(sequence.allowances),
    )
