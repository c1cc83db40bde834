"""Undoing part of a ledger entry: a death, a purchase, an Advancement, a cycle's income."""

from collections.abc import Collection
from functools import partial

from campaigns.core.access import Actor
from campaigns.core.notices.outbox import Topic
from campaigns.corrections import dice
from campaigns.corrections.correcting import Effects, Ruling, correcting
from campaigns.corrections.deals import page_to_undo
from campaigns.corrections.retelling import Mistake
from campaigns.corrections.timeline import Played, Posted, Timeline, entry_in, own_entry, whose
from campaigns.sequences.playthroughs import playthrough_for
from rosters import ledger
from rosters.deeds import deeds_in
from rosters.models import Entry
from rules.engine.changes import Edit
from rules.engine.crew import FighterStatus
from rules.engine.deeds import GROUPINGS, Deed, Grouping, Struck
from rules.engine.refusal import Conflict, Refusal
from rules.site.replaying import replayed


def undoable(entry: Entry, past: Timeline | None = None) -> list[Deed]:
    """What stands of an entry, after any corrections of it or of what came before."""
    if page_to_undo(entry):
        return []
    past = past or Timeline(entry.crew.campaign)
    key, posted = whose(entry), ledger.changes_of(entry)
    groupings, struck = GROUPINGS.validate_python(entry.groupings), Struck(past.struck[key])
    for _, event in past.events:
        if isinstance(event, Played) and own_entry(event.sequence) == key:
            is_first = event.changes == posted and bool(groupings)
            return deeds_in(entry, event.changes, groupings if is_first else _regrouped(event))
        if isinstance(event, Played) and entry_in(str(entry.crew_id), event.sequence) == key:
            deeds = deeds_in(entry, event.sent.get(str(entry.crew_id), []), [])
        elif isinstance(event, Posted) and event.entry == entry and not event.aside:
            deeds = deeds_in(entry, posted, groupings)
        else:
            continue
        return [deed for deed in deeds if not struck.takes(deed.changes)]
    return []


def _regrouped(event: Played) -> list[Grouping]:
    _, run = replayed(playthrough_for(event.sequence), partial(dice.throw, event.sequence))
    return run.groupings if run.changes == event.changes else []


def undo(actor: Actor, entry: Entry, keys: Collection[str], ruling: Ruling) -> Effects:
    """The new entry has the old one's source, so it counts, or is voided, along with that."""
    crew = entry.crew
    with correcting(actor, ruling, crew) as correction:
        if not keys:
            raise Refusal("Tick what is to be undone.", field="deeds")
        chosen = [deed for deed in undoable(entry, correction.past) if deed.key in keys]
        if len(chosen) < len(set(keys)):
            raise Conflict("Some of that has been undone already. Please look again.")
        struck = [change for deed in chosen for change in deed.changes]
        reason = f"Undone: {ruling.reason}"
        own = ledger.Key(entry.source, f"undo {chosen[0].key}", crew.version)
        theirs = ledger.Key(entry.source, f"undo for {crew.pk}", crew.version)
        mistake = Mistake(entry.source, struck={whose(entry): struck})
        correction.put_right(mistake, lambda other: (own if other == crew else theirs, reason))
        what = "; ".join(deed.label for deed in chosen)
        revives = any(isinstance(each, Edit) and each.new == FighterStatus.DEAD for each in struck)
        news = f"{actor.name} undid for {crew.name}: {what} ({ruling.reason})"
        correction.announce(news, [crew], None, Topic.DEATHS if revives else None)
    return correction.effects
