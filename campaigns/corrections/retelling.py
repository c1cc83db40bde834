"""Playing a campaign's past twice, side by side: as it stands, and without a mistake.

A sequence is played again only where something that it reads differs between the two.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from uuid import UUID

from django.urls import reverse

from campaigns.corrections.replays import Replay, Replays, agree, is_faithful
from campaigns.corrections.timeline import (
    Met,
    Played,
    Posted,
    StakeMoved,
    Timeline,
    Whose,
    entry_in,
    own_entry,
    whose,
)
from campaigns.corrections.worlds import Terms, World
from campaigns.models import Battle, Challenge, Sequence, Side
from campaigns.sequences.services import title_of
from rosters.models import Crew as CrewRow
from rosters.snapshots import blank
from rules.engine.changes import Add, Adjust, Change, DropMark
from rules.engine.crew import Crew, CrewStatus
from rules.engine.deeds import without
from rules.engine.difference import difference, topic
from rules.engine.refusal import Conflict, Refusal
from rules.engine.script import Run
from rules.site.consequences import Consequences, Way
from rules.site.lenience import applied_leniently
from rules.site.summary import in_a_line
from rules.site.trades import can_give

KEEP_OR_UNDO = {Way.KEEP: "Keep it as it was", Way.UNDO: "Change it"}
NO_LONGER = "no longer replays to what it stored"
UNTOUCHED = "This correction would not have changed it."


@dataclass(frozen=True)
class Mistake:
    """What is put right in the battle, challenge or entry that is the `source`.

    It may be void; or have new `terms`, with `by_hand` sides left to their players; or have
    something `struck` from an entry; or have a sequence that has been `played` afresh.
    """

    source: UUID
    is_void: bool = False
    terms: Terms | None = None
    by_hand: Collection[str] = ()
    struck: Mapping[Whose, list[Change]] = field(default_factory=dict)
    played: Mapping[UUID, Replay] = field(default_factory=dict)


@dataclass(frozen=True)
class Drift:
    """A sequence that no longer replays to what it stored. Its crew is to be adjusted by hand."""

    crew: CrewRow
    text: str

    @property
    def url(self) -> str:
        return reverse("adjust", args=[self.crew.pk])


class Retelling:
    """`was` and `twin` are the two tellings. The other fields are what must be stored to match."""

    def __init__(self, past: Timeline, mistake: Mistake, consequences: Consequences) -> None:
        self.past, self.mistake, self.consequences = past, mistake, consequences
        self.game = past.campaign.game
        blanks = {key: blank(crew) for key, crew in past.crews.items()}
        self.was, self.twin = (World(dict(blanks), self.game.counters) for _ in range(2))
        self.sides: dict[UUID, list[Side]] = defaultdict(list)
        for side in Side.objects.filter(battle__campaign=past.campaign):
            self.sides[side.battle_id].append(side)

        self.replays: dict[Sequence, Replay] = {}
        self.stripped: dict[Sequence, list[Change]] = {}
        self.kept: list[Sequence] = []
        self.drifts: list[Drift] = []
        self.reopened: list[Sequence] = []
        self.dropped: list[Posted] = []
        self.lapsed: dict[UUID, bool] = {}
        self.leftovers: dict[str, dict[tuple[str, str], Change]] = defaultdict(dict)

        self._again = Replays(past, self.sides, mistake.struck)
        for at, event in past.events:
            match event:
                case Met():
                    self._meet(event)
                case StakeMoved(battle=battle):
                    self.was.move_stake(battle.pk)
                    if not self._is_void(battle.pk):
                        self.twin.move_stake(battle.pk)
                case Played():
                    self._play(event, at)
                case Posted():
                    self._post(event)

    def _is_void(self, source: UUID) -> bool:
        return self.mistake.is_void and source == self.mistake.source

    def _take_alike(self, crew_id: str, changes: list[Change]) -> None:
        is_same = self.twin.crews[crew_id] == self.was.crews[crew_id]
        self.was.take(crew_id, changes)
        self.twin.take(crew_id, changes, self.was.crews[crew_id] if is_same else None)

    def _ask(
        self, key: str, crew_id: str, text: str, ways: dict[Way, str], held: bool = False
    ) -> Way:
        return self.consequences.ask(key, self.past.crews[crew_id].name, text, ways, held=held)

    # Battles

    def _meet(self, met: Met) -> None:
        battle = met.battle
        terms = self.was.terms[battle.pk] = Terms.of(battle, self.sides[battle.pk])
        for world in (self.was, self.twin):
            world.frozen[battle.pk] = {key: world.crews[key] for key in terms.results}
        is_amended = battle.pk == self.mistake.source and self.mistake.terms is not None
        if is_amended:
            terms = self.mistake.terms or terms
        elif battle.pk != self.mistake.source:
            terms = replace(terms, wins=self._wins_before(battle))
        self.twin.terms[battle.pk] = terms
        if met.is_reported and terms.stake and not self._is_void(battle.pk):
            holder = self.twin.holders.get(terms.stake.id)
            is_agreed = all(side.confirmed for side in self.sides[battle.pk])
            if is_amended or (is_agreed and holder != self.was.holders.get(terms.stake.id)):
                self.twin.terms[battle.pk] = self._restaked(battle, terms, holder)

    def _restaked(self, battle: Battle, terms: Terms, holder: str | None) -> Terms:
        assert terms.stake
        victor, fair = terms.victor, replace(terms, holder=holder, taker=None)
        if fair.is_staked:
            return replace(fair, taker=None if victor == holder else victor)
        owner, stake = self.past.crews[str(holder)].name, terms.stake.name
        if battle.pk == self.mistake.source and terms.stake != self.was.terms[battle.pk].stake:
            raise Refusal(f"{owner} held the {stake} then, and did not fight.", field="stake")
        if victor is None or battle.pk == self.mistake.source:
            return fair
        name = self.past.crews[victor].name
        text = f"{name} won the {stake} in {str(battle).lower()}, when {owner} would have held it."
        ways = {Way.KEEP: f"{name} keep it", Way.UNDO: f"It stays with {owner}; the win stands"}
        is_kept = self._ask(f"stake:{battle.pk}", victor, text, ways) is Way.KEEP
        return replace(terms, taker=victor) if is_kept else fair

    def _wins_before(self, battle: Battle) -> Mapping[str, int]:
        """A played game's frozen wins, with those of the corrected battle put right."""
        source, wins = self.mistake.source, dict(battle.wins)
        if not self.game.specials or battle.is_scheduled or source not in self.was.terms:
            return wins
        rounds = [getattr(each, "fixture", None) for each in (self.past.battles[source], battle)]
        if rounds[0] and rounds[1] and rounds[0].round.number >= rounds[1].round.number:
            return wins
        for crew_id in self.was.terms[source].winners:
            wins[crew_id] = max(0, wins.get(crew_id, 0) - 1)
        for crew_id in () if self.mistake.is_void else self.twin.terms[source].winners:
            wins[crew_id] = wins.get(crew_id, 0) + 1
        return {crew_id: count for crew_id, count in wins.items() if count}

    # What no rules worked out

    def _post(self, event: Posted) -> None:
        entry, crew_id = event.entry, str(event.entry.crew_id)
        if event.aside and entry.source == self.mistake.source:
            said = in_a_line(self.was.crews[crew_id], event.changes, self.game.counters)
            text = f"An earlier correction of this also gave {entry.crew.name}: {said}."
            ways = {Way.KEEP: "Keep that", Way.UNDO: "Work it out afresh"}
            if self._ask(event.aside, crew_id, text, ways) is Way.UNDO:
                self.dropped.append(event)
                return self.was.take(crew_id, event.changes)
        if not event.aside and (self._is_void(entry.source) or self._has_lapsed(entry.source)):
            return self.was.take(crew_id, event.changes)
        changes = without(event.changes, self.mistake.struck.get(whose(entry), ()))
        if entry.purpose.startswith("left "):  # A withdrawn crew can hand on only what it held.
            changes = [
                c for c in changes if not (isinstance(c, Add) and c.subject in self.twin.holders)
            ]
        if changes == event.changes:
            return self._take_alike(crew_id, changes)
        self.was.take(crew_id, event.changes)
        return self.twin.take(crew_id, changes)

    def _has_lapsed(self, source: UUID) -> bool:
        """Whether a forfeit or a trade gave what its giver would not have had, and is undone."""
        if source not in self.lapsed and (doubt := self._doubt_about(source)):
            self.lapsed[source] = self._ask(*doubt, KEEP_OR_UNDO) is Way.UNDO
        return self.lapsed.setdefault(source, False)

    def _doubt_about(self, source: UUID) -> tuple[str, str, str] | None:
        """The key, crew and text of a question."""
        challenge: Challenge | None = self.past.challenges.get(source)
        if challenge and challenge.stake:
            stake = str(challenge.stake_id)
            fair = (None, str(challenge.challenged_id), self.was.holders.get(stake))
            if self.twin.holders.get(stake) not in fair:
                text = f"{challenge}, and won it unfought, when others would have held it."
                return f"forfeit:{source}", str(challenge.challenger_id), text
        for key, given in self.past.given_in(source).items() if source in self.past.trades else ():
            if can_give(self.was.crews[key], given) and not can_give(self.twin.crews[key], given):
                text = f"This trade could not have been made: {self.past.trades[source]}"
                return f"trade:{source}", key, text
        return None

    # Sequences

    def _play(self, event: Played, at: datetime) -> None:
        sequence, crew_id = event.sequence, str(event.sequence.crew_id)
        changes, sent = event.changes, event.sent
        if self._is_void(sequence.battle_id or sequence.pk):
            changes, sent = [], {}
        elif replay := self._outcome(event, at):
            self.replays[sequence] = replay
            changes, sent = replay[1].changes, replay[1].sent
        elif struck := self.mistake.struck.get(own_entry(sequence)):
            changes = self.stripped[sequence] = without(changes, struck)

        if changes == event.changes:
            self._take_alike(crew_id, changes)
        else:
            self.was.take(crew_id, event.changes)
            self.twin.take(crew_id, changes)
        for other in event.sent.keys() | sent.keys():
            entry = entry_in(other, sequence)
            struck = self.past.struck[entry]
            self.was.take(other, without(event.sent.get(other, ()), struck))
            struck = [*struck, *self.mistake.struck.get(entry, ())]
            self.twin.take(other, without(sent.get(other, ()), struck))
        if sequence.battle_id and sequence.kind == Sequence.Kind.PREPARING:
            for world in (self.was, self.twin):
                world.frozen[sequence.battle_id][crew_id] = world.crews[crew_id]

    def _outcome(self, event: Played, at: datetime) -> Replay | None:
        """How a sequence goes in the twin, or None if it stays as it is stored."""
        sequence, mistake = event.sequence, self.mistake
        if sequence.pk in mistake.played:
            return mistake.played[sequence.pk]
        if sequence.status != Sequence.Status.FINISHED:
            return None
        if own_entry(sequence) in mistake.struck:
            return self._undone(event)
        is_write_up = sequence.kind == Sequence.Kind.BATTLE
        if mistake.terms and is_write_up and sequence.battle_id == mistake.source:
            return self._amended(event)
        was_ruled_on = self.past.was_ruled_on(mistake.source, at)
        if not (was_ruled_on or self._reads_otherwise(sequence)):
            return None
        return self._followed(event, was_ruled_on=was_ruled_on)

    def _amended(self, event: Played) -> Replay | None:
        """A write-up under its battle's new terms. If they ask something new, it is reopened."""
        sequence = event.sequence
        by_hand = str(sequence.crew_id) in self.mistake.by_hand
        before = self._again.within(self.was, sequence)
        replay = self._again.within(self.twin, sequence, may_choose=False)
        if self._again.has_drifted(event, before):
            if by_hand:
                text = f"{sequence.crew}: their sequence {NO_LONGER}, so it cannot be reopened."
                raise Refusal(f"{text} Adjust the roster by hand instead.", field="reopen")
            self._note_drift(event, before, replay)
        elif by_hand or replay is None:
            self.reopened.append(sequence)
        elif self._ends_too_soon(event, replay[1]):
            raise Conflict(f"{sequence.crew} would be {replay[1].crew.status}, but played on.")
        elif is_faithful(event, before) or not agree(before, replay):
            return replay
        return None

    def _undone(self, event: Played) -> Replay | None:
        """A sequence without some of its deeds. What they gave to other crews is asked about."""
        sequence = event.sequence
        if not is_faithful(event, self._again.within(self.was, sequence)):
            return None
        replay = self._again.within(self.twin, sequence, undoing=True)
        if replay is None:
            return None
        playthrough, run = replay
        sent = dict(run.sent)
        for other, given in event.sent.items():
            if lost := [change for change in given if change not in sent.get(other, ())]:
                said = in_a_line(self.twin.crews[other], lost, self.game.counters)
                text = f"{self.past.crews[other].name} gained by it: {said}."
                ways = {Way.KEEP: "They keep that", Way.UNDO: "Take it back"}
                if self._ask(f"sent:{other}", other, text, ways) is Way.KEEP:
                    sent[other] = given
                    self.kept.append(sequence)
        return playthrough, replace(run, sent=sent)

    def _followed(self, event: Played, *, was_ruled_on: bool) -> Replay | None:
        """A later sequence, played again if that changes nothing or the arbitrator wants it."""
        sequence = event.sequence
        if sequence.battle and sequence.battle.is_scheduled:
            return None
        replay = self._again.within(self.twin, sequence)
        if replay and is_faithful(event, replay):
            return replay
        before = self._again.within(self.was, sequence)
        if self._again.has_drifted(event, before):
            if not agree(before, replay):
                self._note_drift(event, before, replay)
            return None
        outcome = self._ruled(event, before, replay, was_ruled_on=was_ruled_on)
        if outcome is None and sequence.battle_id:
            self.kept.append(sequence)
        return outcome

    def _ruled(
        self, event: Played, before: Replay | None, replay: Replay | None, *, was_ruled_on: bool
    ) -> Replay | None:
        """The arbitrator's choice about a later sequence that would now go otherwise."""
        sequence, crew_id = event.sequence, str(event.sequence.crew_id)
        key, title = f"sequence:{sequence.pk}", f"{sequence.crew}, {title_of(sequence)}"
        is_held = not was_ruled_on and not is_faithful(event, before)
        if is_held and agree(before, replay):
            return None
        if replay is None or self._ends_too_soon(event, replay[1]):
            if before:
                text = f"{title} cannot be played again with its own choices."
                self._ask(key, crew_id, text, {Way.KEEP: "It stays as it was"})
            return None
        kept, run = (
            applied_leniently(self.twin.crews[crew_id], event.changes, self.game.counters),
            replay[1],
        )
        said = self._in_words(event, kept, run)
        why = " It was kept by another ruling." if is_held else ""
        text = f"{title} would differ: {said}.{why}"
        if not said or self._ask(key, crew_id, text, KEEP_OR_UNDO, is_held) is Way.UNDO:
            return replay
        self._note_leftovers(event, kept, run.crew)
        return None

    def _note_drift(self, event: Played, before: Replay | None, replay: Replay | None) -> None:
        """Say what the correction alone would do to it, if today's rules can play it at all."""
        sequence, advice = event.sequence, "Check the roster, and adjust it by hand if need be."
        if before and replay:
            today = replace(event, changes=before[1].changes, sent=before[1].sent)
            kept = applied_leniently(replay[0].crew, today.changes, self.game.counters)
            said = self._in_words(today, kept, replay[1])
            advice = f"To follow this correction, adjust by hand: {said}." if said else UNTOUCHED
        text = f"{sequence.crew}, {title_of(sequence)} {NO_LONGER}, so it stays as it is. {advice}"
        self.drifts.append(Drift(sequence.crew, text))

    def _in_words(self, event: Played, kept: Crew, run: Run) -> str:
        counters = self.game.counters
        parts = [in_a_line(kept, difference(kept, run.crew), counters)]
        for other in sorted(event.sent.keys() | run.sent.keys()):
            crew = self.twin.crews[other]
            old, new = (
                applied_leniently(crew, s.get(other, ()), counters) for s in (event.sent, run.sent)
            )
            if said := in_a_line(old, difference(old, new), counters):
                parts.append(f"for {crew.name}, {said}")
        return "; ".join(filter(None, parts))

    def _note_leftovers(self, event: Played, kept: Crew, replayed_crew: Crew) -> None:
        """Note the counters and marks that a replay would clear and the kept outcome misses."""
        counters = self.game.counters
        as_it_was = applied_leniently(self.was.crews[kept.id], event.changes, counters)
        before = {topic(change): change for change in difference(kept, as_it_was)}
        for change in difference(kept, replayed_crew):
            is_reset = (
                isinstance(change, Adjust)
                and change.subject == kept.id
                and not (counters[change.counter].debt or replayed_crew.count(change.counter))
            )
            if (is_reset or isinstance(change, DropMark)) and before.get(topic(change)) == change:
                self.leftovers[kept.id][topic(change)] = replace(change, reason="Ended since")

    def _reads_otherwise(self, sequence: Sequence) -> bool:
        crew_id, battle = str(sequence.crew_id), sequence.battle_id
        if self.twin.crews[crew_id] != self.was.crews[crew_id]:
            return True
        return battle is not None and any(
            twin[battle] != was[battle]
            for twin, was in (
                (self.twin.terms, self.was.terms),
                (self.twin.frozen, self.was.frozen),
            )
        )

    def _ends_too_soon(self, event: Played, run: Run) -> bool:
        theirs = [each for each in self._again.played if each.crew_id == event.sequence.crew_id]
        return run.crew.status != CrewStatus.ACTIVE and theirs[-1] != event.sequence
