"""Finishing a sequence that was reopened, and so has posted before."""

from campaigns.core.access import Actor
from campaigns.corrections.correcting import USUAL, Ruling, correcting
from campaigns.corrections.retelling import Mistake
from campaigns.models import Sequence
from campaigns.sequences import services as sequences
from rosters import ledger
from rosters.models import Crew
from rules.engine.script import Playthrough, Run


def refinish(
    actor: Actor, sequence: Sequence, playthrough: Playthrough, run: Run, on_conflict: str
) -> None:
    """Later play goes as `on_conflict` says, or as the amendment that reopened it did."""
    assert sequence.battle
    usual = USUAL.get(on_conflict) or USUAL.get(sequence.on_conflict)

    def describe(crew: Crew) -> tuple[ledger.Key, str]:
        key, reason = sequences.entry_for(sequence, crew)
        return key, f"{reason}, corrected"

    with correcting(actor, Ruling("", {}, usual=usual) if usual else Ruling("")) as correction:
        mistake = Mistake(sequence.battle.pk, played={sequence.pk: (playthrough, run)})
        correction.put_right(mistake, describe)
        correction.news = f"{sequences.title_of(sequence)} of {sequence.crew} was corrected."
        correction.url = sequence.battle.get_absolute_url()
    sequence.refresh_from_db(fields=sequences.OUTCOME)
    sequence.status, sequence.on_conflict = Sequence.Status.FINISHED, ""
    sequence.save(update_fields=["status", "on_conflict"])
    sequence.crew.refresh_from_db()
