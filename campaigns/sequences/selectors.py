"""Reading a sequence from what it stored, with no replay."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.models import Sequence
from campaigns.sequences.records import DiceLog, dice_log
from rosters.freezing import thaw
from rosters.models import Crew
from rules.engine.transcript import Line
from rules.site.summary import Section, summarise
from rules.site.transcripts import in_full
from web.prepared import first, prepared


@dataclass(frozen=True)
class Record:
    """`sections` are what the sequence has posted, which is nothing until it first finishes."""

    sections: list[Section]
    transcript: list[Line]
    dice: DiceLog

    @property
    def news(self) -> list[str]:
        return [line.text for line in self.transcript if line.kind in ("highlight", "headline")]

    @property
    def unusual(self) -> list[str]:
        return [
            *(
                f"{a.by} changed “{a.title}” after rolling: {a.reason}"
                for a in self.dice.amendments
            ),
            *(
                f"Abandoned roll, {r.label}: {', '.join(map(str, r.faces))} ({r.result})"
                for r in self.dice.abandoned
            ),
            *(f"{a.by} waived “{a.title}”: {a.reason}" for a in self.dice.allowances),
            *(line.text for line in self.transcript if line.kind == "warning"),
        ]


def record_of(sequence: Sequence) -> Record:
    sections = []
    if sequence.start:
        start, game = thaw(sequence.start), sequence.campaign.game
        sections = summarise(start, sequence.changes, game, sequence.rulebook)
    return Record(sections, in_full(sequence.transcript, sequence.rolls), dice_log(sequence))


def open_sequence(crew: Crew) -> Sequence | None:
    """With only what names it."""
    if sequence := first(_open(crew)):
        sequence.campaign, sequence.crew = crew.campaign, crew
    return sequence


@prepared
def _open(crew: Crew) -> QuerySet[Sequence]:
    sequences = Sequence.objects.filter(crew=crew, status=Sequence.Status.OPEN)
    return sequences.only("kind", "crew", "campaign").order_by()
