"""The other sides' dice, as they are rolled."""

from dataclasses import dataclass

from campaigns.models import Battle, Sequence
from campaigns.sequences.records import DiceLog, dice_log
from rosters.models import Crew
from web.names import Alphabetical


@dataclass(frozen=True)
class Watch:
    """`stamp` changes whenever there is something new to see."""

    sides: list[tuple[Sequence, DiceLog]]
    stamp: str


def watch(battle: Battle, apart_from: Crew | None = None) -> Watch:
    sequences = battle.sequences.select_related("crew").defer("answers", "revised")
    kind = Sequence.Kind.PREPARING if battle.is_scheduled else Sequence.Kind.BATTLE
    others = [
        s
        for s in sequences.filter(kind=kind).order_by(Alphabetical("crew__name"))
        if s.crew != apart_from
    ]
    stamp = f"{len(battle.log)}-{len(others)}-{sum(s.version for s in others)}"
    return Watch([(sequence, dice_log(sequence)) for sequence in others], stamp)
