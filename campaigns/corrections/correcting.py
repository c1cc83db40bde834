"""Working a correction out across crews. A preview is the real thing, rolled back."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Max, Model

from campaigns.core.access import Actor, job_actor
from campaigns.core.feed import announce, tell_officials
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import Topic, broadcast, notify
from campaigns.corrections import dice
from campaigns.corrections.retelling import Drift, Mistake, Retelling
from campaigns.corrections.rewriting import rewrite
from campaigns.corrections.settling import share_of
from campaigns.corrections.timeline import Timeline
from campaigns.models import Battle
from campaigns.play.crews.holdings import transfer
from campaigns.play.cycles import turns
from rosters import ledger
from rosters.models import Crew, Entry
from rules.engine.changes import Change, applied, inverses
from rules.engine.refusal import Conflict
from rules.site.consequences import Consequence, Consequences, Way
from rules.site.summary import Section, summarise
from web.names import alphabetical

# What a request's `on_conflict` makes the usual way.
USUAL = {"keep_later": Way.KEEP, "undo_later": Way.UNDO}


class StalePreview(Conflict):
    pass


@dataclass(frozen=True)
class Ruling:
    """`choices` settle consequences by key, and the rest go the `usual` way, with any debt.

    With no `choices` at all, any consequence refuses the correction. `digest`, if given, is that
    of the preview that the arbitrator agreed to.
    """

    reason: str
    choices: Mapping[str, str] | None = None
    digest: str = ""
    is_preview: bool = False
    usual: Way = Way.KEEP


@dataclass(frozen=True)
class CrewEffect:
    crew: Crew
    sections: list[Section]

    def __str__(self) -> str:
        told = [
            line.text if section.name == self.crew.name else f"{section.name}: {line.text}"
            for section in self.sections
            for line in section.lines
        ]
        return f"{self.crew.name}: {'; '.join(told) or 'no change in all'}."


@dataclass
class Effects:
    """All that a correction does. `notes` are what it does besides changing rosters.

    `by_hand` are the sequences that it leaves alone, because they no longer replay as stored.
    """

    consequences: list[Consequence] = field(default_factory=list)
    crews: list[CrewEffect] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    by_hand: list[Drift] = field(default_factory=list)

    @property
    def digest(self) -> str:
        said = [*map(str, self.crews), *self.notes, *(each.text for each in self.consequences)]
        said += [each.text for each in self.by_hand]
        return hashlib.sha256("\n".join(said).encode()).hexdigest()[:16]


class Correction:
    """The players of the crews that it changes, and of those `concerned`, are told its `news`."""

    def __init__(self, actor: Actor, ruling: Ruling) -> None:
        self.actor, self.ruling = actor, ruling
        self.past = Timeline(actor.campaign)
        self.consequences = Consequences(ruling.choices or {}, ruling.usual)
        self.effects = Effects()
        self.news = self.url = ""
        self.concerned: list[Crew] = []

    def put_right(
        self, mistake: Mistake, describe: Callable[[Crew], tuple[ledger.Key, str]]
    ) -> Retelling:
        """Post each crew's share, under the key and the reason that `describe` gives for it."""
        retelling = Retelling(self.past, mistake, self.consequences)
        was, twin = retelling.was.crews, retelling.twin.crews
        struck = {str(crew_id): changes for (crew_id, *_), changes in mistake.struck.items()}
        dropped = defaultdict(list)
        for event in retelling.dropped:
            dropped[str(event.entry.crew_id)].append(event.aside)
        shares = {
            crew: share_of(crew, retelling)
            for key, crew in self.past.crews.items()
            if was[key] != twin[key] or key in (*struck, *dropped, *retelling.leftovers)
        }
        self.effects.by_hand = retelling.drifts
        texts = [each.text for each in self.consequences] + [d.text for d in retelling.drifts]
        if texts and self.ruling.choices is None and not self.ruling.is_preview:
            raise Conflict("Things have happened since that rest on this.", texts)

        for crew, share in shares.items():
            key, reason = describe(crew)
            ledger.post(
                crew,
                share.changes,
                key,
                by=self.actor.user,
                reason=reason,
                groupings=share.groupings,
                undoes=dropped[str(crew.pk)],
                struck=struck.get(str(crew.pk), ()),
            )
        self._move_holdings(retelling, describe)
        self._note_fresh_dice(retelling)
        if not self.ruling.is_preview:
            rewrite(retelling)
        for crew in shares:
            turns.follow_status(crew, self.past.battles.get(mistake.source))
        return retelling

    def announce(
        self, news: str, concerned: list[Crew], battle: Battle | None, topic: Topic | None
    ) -> None:
        """`topic` is that under which the chat was told what is now put right, if it was."""
        self.news, self.concerned = news, concerned
        self.url = (battle or concerned[0]).get_absolute_url()
        announce(
            self.actor.campaign,
            news,
            battle=battle,
            crew=None if battle else concerned[0],
            by=self.actor.user,
        )
        if topic:
            broadcast(self.actor.campaign, topic, news, self.url)

    def _move_holdings(
        self, retelling: Retelling, describe: Callable[[Crew], tuple[ledger.Key, str]]
    ) -> None:
        was, twin, crews = retelling.was.holders, retelling.twin.holders, self.past.crews
        moved = [key for key in was.keys() | twin.keys() if was.get(key) != twin.get(key)]
        for holding in self.actor.campaign.holdings.filter(pk__in=moved).order_by("pk"):
            to = crews.get(twin.get(str(holding.pk), ""))
            if (either := to or holding.holder) and holding.holder != to:
                key, reason = describe(either)
                # A crew's version rises with each entry, so this key is new.
                version = sum(crew.version for crew in crews.values())
                key = ledger.Key(key.source, f"undo stake {holding.pk}", version)
                holding.holder = crews.get(str(holding.holder_id))
                transfer(holding, to, key, by=self.actor.user, reason=reason)

    def _note_fresh_dice(self, retelling: Retelling) -> None:
        for sequence, (_, run) in retelling.replays.items():
            for roll in dice.put_on_record(sequence, run):
                thrown = ", ".join(map(str, roll.faces))
                rolled = f"{sequence.crew.name} now roll {roll.dice} for {roll.label}: {thrown}"
                self.effects.notes.append(f"{rolled} ({roll.result.removesuffix('.')}).")


@contextmanager
def correcting(actor: Actor, ruling: Ruling, *rows: Model) -> Iterator[Correction]:
    """Lock the campaign. Afterwards, read the block's effects from the ledger and tell them."""
    campaign = actor.campaign
    with locked(campaign, *rows):
        entries = Entry.objects.filter(crew__campaign=campaign)
        last = entries.aggregate(last=Max("pk"))["last"] or 0
        correction = Correction(actor, ruling)
        yield correction
        posted: dict[Crew, list[Change]] = defaultdict(list)
        for entry in entries.filter(pk__gt=last).select_related("crew"):
            posted[entry.crew] += ledger.changes_of(entry)
        effects = correction.effects
        effects.consequences = list(correction.consequences)
        for crew, changes in sorted(posted.items(), key=lambda each: alphabetical(each[0].name)):
            before = applied(ledger.current(crew), inverses(changes))
            sections = summarise(before, changes, campaign.game, campaign.rulebook)
            effects.crews.append(CrewEffect(crew, sections))
        if ruling.is_preview:
            transaction.set_rollback(True)
            return
        if ruling.digest and ruling.digest != effects.digest:
            raise StalePreview("That is not what you previewed. Please look again.")
        told = {effect.crew: f"\n{effect}" for effect in effects.crews}
        for crew in dict.fromkeys([*correction.concerned, *told]):
            notify(campaign, [crew.owner_id], correction.news + told.get(crew, ""), correction.url)
        for drift in effects.by_hand:
            tell_officials(job_actor(campaign), drift.text, drift.url)
