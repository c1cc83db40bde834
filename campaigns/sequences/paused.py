"""Sequences as they were last shown, so that a tap needs no replay if nothing has changed."""

from collections import OrderedDict
from dataclasses import dataclass, field, replace
from threading import Lock
from uuid import UUID

from campaigns.models import Sequence
from campaigns.sequences.playthroughs import answers_of, playthrough_for
from rules.engine.script import Playthrough, Run

MOST_KEPT = 24


@dataclass(frozen=True)
class Replay:
    """A sequence as far as it has got. `drawn` is what its page remembers: see `remembered`."""

    playthrough: Playthrough
    run: Run
    drawn: dict[object, tuple[object, str]] = field(default_factory=dict)


_kept: OrderedDict[UUID, tuple[object, Replay]] = OrderedDict()
_lock = Lock()


def replay(sequence: Sequence) -> Replay:
    """One that was kept is taken out, since a purchase changes it."""
    with _lock:
        state, kept = _kept.pop(sequence.pk, (None, None))
    if kept and state == _state(sequence) and kept.playthrough.answers == answers_of(sequence):
        return kept
    playthrough = playthrough_for(sequence)
    if kept and playthrough == replace(kept.playthrough, script=playthrough.script):
        return kept
    return Replay(playthrough, playthrough.run(), kept.drawn if kept else {})


def keep(sequence: Sequence, shown: Replay) -> None:
    """Call it last: another thread may take it at once."""
    if shown.run.prompt:
        with _lock:
            _kept[sequence.pk] = _state(sequence), shown
            if len(_kept) > MOST_KEPT:
                _kept.popitem(last=False)


def forget() -> None:
    _kept.clear()


def _state(sequence: Sequence) -> object:
    return sequence.campaign.edition, sequence.version
