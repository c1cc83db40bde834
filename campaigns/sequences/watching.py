"""The other sides' dice, as they are rolled."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.models import Battle, Sequence
from campaigns.sequences.records import DiceLog, dice_log
from rosters.models import Crew
from web.names import Alphabetical
from web.prepared import prepared


@dataclass(frozen=True)
class Watch:
    """`stamp` changes whenever there is something new to see."""

    sides: list[tuple[Sequence, DiceLog]]
    stamp: str


def watch(battle: Battle, apart_from: Crew | None = None) -> Watch:
    kind = Sequence.Kind.PREPARING if battle.is_scheduled else Sequence.Kind.BATTLE
    others = [each for each in _sequences(battle, kind.value) if each.crew != apart_from]
    stamp = f"{len(battle.log)}-{len(others)}-{sum(s.version for s in others)}"
    return Watch([(sequence, dice_log(sequence)) for sequence in others], stamp)


@prepared
def _sequences(battle: Battle, kind: str) -> QuerySet[Sequence]:
    sequences = Sequence.objects.filter(battle=battle, kind=kind).select_related("crew")
    return sequences.defer("answers", "revised").order_by(Alphabetical("crew__name"))
