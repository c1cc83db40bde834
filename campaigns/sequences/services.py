"""Starting a sequence, answering its prompts, and posting what it comes to."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.models import Battle, Campaign, Sequence, Turn
from campaigns.sequences import paused
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.sequences.records import AMENDMENTS, ROLLS, Amendment, RollRecord
from rosters import ledger
from rosters.freezing import freeze
from rosters.models import Crew
from rules.engine.changes import CHANGES
from rules.engine.prompts import Prompt, Rolls, Shop
from rules.engine.refusal import Conflict, Refusal
from rules.engine.script import Playthrough, Run
from rules.engine.transcript import TALLIES, TRANSCRIPT
from rules.site.transcripts import shortened
from web.prepared import prepared

TRIPS = (Sequence.Kind.SPENDING, Sequence.Kind.SHOPPING)
OUTCOME = ["version", "start", "revised", "is_kept", "sent", "tallies", "transcript"]


@dataclass(frozen=True)
class Reply:
    """An answer to the prompt called `key`, written while the sequence was at `version`.

    `roll` names the rolls that the app should make; `reason` is for changing a locked answer.
    """

    key: str
    version: int
    answer: Any = None
    roll: Collection[str] = ()
    reason: str = ""


def begin(
    crew: Crew, kind: Sequence.Kind, *, battle: Battle | None = None, turn: Turn | None = None
) -> Sequence:
    """Start a sequence under today's house rules, or pick up the one already started."""
    sequence = opened(crew, kind, battle=battle, turn=turn)
    sequence.save()
    return sequence


def opened(
    crew: Crew, kind: Sequence.Kind, *, battle: Battle | None = None, turn: Turn | None = None
) -> Sequence:
    """`begin`, for a caller that saves it.

    A trip to the shops may be done many times, and is put aside for any other sequence.
    """
    crew.check_has_roster()
    sequence, occasion = None, (battle and battle.pk, turn and turn.pk)
    found = _open_or_alike(crew, str(kind), battle, turn)
    for each in found:
        if (each.kind, each.battle_id, each.turn_id) == (kind, *occasion):
            sequence = each
    if sequence and sequence.status != Sequence.Status.SHELVED:
        return sequence
    for other in (each for each in found if each.status == Sequence.Status.OPEN):
        if other.kind not in TRIPS:
            raise Conflict(f"{crew.name} must first finish another sequence: {other}.")
        other.status = Sequence.Status.SHELVED
        other.save(update_fields=["status"])
    campaign = crew.campaign
    sequence = sequence or Sequence(
        campaign=campaign, crew=crew, kind=kind, battle=battle, turn=turn
    )
    if sequence.status != Sequence.Status.SHELVED:
        sequence.house_rules, sequence.library = campaign.house_rules, _library(campaign)
    sequence.status = Sequence.Status.OPEN
    return sequence


@prepared
def _open_or_alike(
    crew: Crew, kind: str, battle: Battle | None, turn: Turn | None
) -> QuerySet[Sequence]:
    is_over = Q(kind__in=TRIPS, status__in=[Sequence.Status.FINISHED, Sequence.Status.CANCELLED])
    same_occasion = Q(battle=battle) | Q(turn=turn) | Q(battle=None, turn=None)
    alike = Q(same_occasion, ~is_over, kind=kind)
    return Sequence.objects.filter(alike | Q(status=Sequence.Status.OPEN), crew=crew)


def lay_ready(
    crew: Crew, battle: Battle, answers: Mapping[str, Any], rolls: list[RollRecord]
) -> None:
    """Put by a battle's sequence with what was settled at the table, for `begin` to pick up."""
    campaign = crew.campaign
    sequence = Sequence(campaign=campaign, crew=crew, kind=Sequence.Kind.BATTLE, battle=battle)
    sequence.house_rules, sequence.library = campaign.house_rules, _library(campaign)
    sequence.answers, sequence.rolls = dict(answers), ROLLS.dump_python(rolls, mode="json")
    sequence.status = Sequence.Status.SHELVED
    _keep_transcript(sequence, playthrough_for(sequence).run())
    sequence.save()


def answer(actor: Actor, sequence: Sequence, reply: Reply) -> paused.Replay:
    """Store an answer, and return the sequence replayed with it."""
    with locked(actor.campaign, sequence, quietly=True):
        check_takes_answers(sequence)
        if reply.version != sequence.version:
            raise Conflict("That step was already answered, so nothing more was changed.")
        before = paused.replay(sequence)
        playthrough, run = before.playthrough, before.run
        if not reply.roll and Shop.additions(reply.answer):
            if added := playthrough.added_to(reply.key, reply.answer, run):
                sequence.answers[reply.key] = added[0].answers[reply.key]
                sequence.version += 1
                save_answers(sequence, added[1])
                return paused.Replay(*added, before.drawn)
            run = playthrough.run()
        playthrough, run = take_reply(actor, sequence, playthrough, run, reply)
        save_answers(sequence, run)
        return paused.Replay(playthrough, run, before.drawn)


def skip_shops(actor: Actor, sequence: Sequence) -> paused.Replay:
    """Pass by each shop that comes next and has nothing in its basket or to see to."""
    with locked(actor.campaign, sequence, quietly=True):
        check_takes_answers(sequence)
        playthrough = playthrough_for(sequence)
        run = playthrough.run()
        with suppress(Refusal):
            while isinstance(shop := run.prompt, Shop) and shop.key not in sequence.answers:
                if shop.required or shop.outstanding:
                    break
                reply = Reply(shop.key, sequence.version, shop.default())
                playthrough, run = take_reply(actor, sequence, playthrough, run, reply)
                save_answers(sequence, run)
        return paused.Replay(playthrough, run)


def take_reply(
    actor: Actor, sequence: Sequence, playthrough: Playthrough, run: Run, reply: Reply
) -> tuple[Playthrough, Run]:
    """`answer`, for a caller that holds the lock, has the sequence's current run, and saves it."""
    prompt = playthrough.prompt_at(reply.key, run)
    thrown = _throw(prompt, reply.roll, actor.chance)
    given = {**_typed(reply.answer), **thrown} if thrown else reply.answer
    answered, after = playthrough.answered(prompt, given)
    changed = {k: v for k, v in answered.answers.items() if playthrough.answers.get(k) != v}

    if (changed or thrown) and run.is_locked(reply.key):
        if not reply.reason:
            message = "Dice have been rolled since, so say why this changes. Everyone will see it."
            raise Refusal(message, field="reason")
        amendment = Amendment(run.asked[reply.key].title, reply.reason, actor.name, timezone.now())
        sequence.amendments += AMENDMENTS.dump_python([amendment], mode="json")
    if isinstance(prompt, Rolls):
        _record_rolls(actor, sequence, prompt, changed | thrown, thrown, after)
    else:
        sequence.answers |= changed
    sequence.version += 1
    return answered, after


def save_answers(sequence: Sequence, run: Run) -> None:
    _keep_transcript(sequence, run)
    sequence.save(update_fields=["answers", "rolls", "amendments", "transcript", "version"])


def check_takes_answers(sequence: Sequence) -> None:
    if sequence.status == Sequence.Status.SHELVED:
        raise Conflict("This sequence was put aside. Resume it from its report or roster.")
    if not sequence.takes_answers:
        raise Conflict(f"This sequence is {sequence.status}.")


def post(actor: Actor, sequence: Sequence, playthrough: Playthrough, run: Run) -> None:
    """Write a sequence's first complete run to the ledger, and close it."""
    crew, others = sequence.crew, actor.campaign.crews.filter(pk__in=run.sent) if run.sent else ()
    crew.campaign = actor.campaign
    sequence.start = freeze(crew, playthrough.crew)
    key, reason = entry_for(sequence, crew)
    sequence.entry = ledger.post(
        crew,
        run.changes,
        key,
        by=actor.user,
        reason=reason,
        groupings=run.groupings,
        before=playthrough.crew,
    )
    for other in others:
        key, reason = entry_for(sequence, other)
        ledger.post(other, run.sent[str(other.pk)], key, by=actor.user, reason=reason)
    sequence.status, sequence.finished_at = Sequence.Status.FINISHED, timezone.now()
    keep_outcome(sequence, run)
    sequence.save()


def entry_for(sequence: Sequence, target: Crew) -> tuple[ledger.Key, str]:
    """The key and the reason of what a sequence posts to its own crew, or to another."""
    battle, crew = sequence.battle, sequence.crew
    source, number = (battle.pk, battle.revision) if battle else (sequence.pk, 0)
    if target == crew:
        return ledger.Key(source, sequence.kind, number), title_of(sequence)
    return ledger.Key(source, f"from {crew.pk}", number), f"{title_of(sequence)} of {crew}"


def title_of(sequence: Sequence) -> str:
    occasion = sequence.battle or (sequence.turn and sequence.turn.cycle)
    return f"{occasion}: {sequence}" if occasion else str(sequence)


def keep_outcome(sequence: Sequence, run: Run) -> None:
    """Set the rest of the `OUTCOME` fields, beside its start, so that history needs no replay."""
    sequence.version, sequence.is_kept, sequence.revised = sequence.version + 1, False, None
    if run.changes != sequence.changes:
        sequence.revised = CHANGES.dump_python(run.changes, mode="json")
    sequence.sent = {key: CHANGES.dump_python(sent, mode="json") for key, sent in run.sent.items()}
    sequence.tallies = TALLIES.dump_python(run.tallies, mode="json")
    _keep_transcript(sequence, run)


def _keep_transcript(sequence: Sequence, run: Run) -> None:
    lines = TRANSCRIPT.dump_python(run.transcript, mode="json")
    sequence.transcript = shortened(lines, sequence.rolls)


def _library(campaign: Campaign) -> list[Any]:
    """The marks that a campaign's crews share with each other, if its game has any."""
    kinds = campaign.game.shared_marks
    if not kinds:
        return []
    stored = campaign.crews.order_by("created_at").values_list("marks", flat=True)
    return [mark for marks in stored for mark in marks if mark["kind"] in kinds]


def _typed(given: object) -> Mapping[str, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise Refusal("Send each roll's key with its faces.")
    return given or {}


def _throw(prompt: Prompt, keys: Collection[str], chance: Random) -> dict[str, list[int]]:
    wanted = {roll.key: roll.dice for roll in prompt.rolls} if isinstance(prompt, Rolls) else {}
    if any(key not in wanted for key in keys):
        raise Refusal("That roll is not asked for here.")
    return {key: wanted[key].throw(chance) for key in keys}


def _record_rolls(
    actor: Actor,
    sequence: Sequence,
    prompt: Rolls,
    faces: Mapping[str, list[int]],
    by_app: Collection[str],
    after: Run,
) -> None:
    """A roll is kept even if it sent the run back to an earlier question, and so has no result."""
    results = {line.key: line.text for line in after.transcript}
    earlier = ROLLS.validate_python(sequence.rolls)
    rolls = [replace(roll, replaced=True) if roll.key in faces else roll for roll in earlier]
    rolls += [
        RollRecord(
            key=roll.key,
            label=roll.label,
            dice=roll.dice.name,
            faces=tuple(faces[roll.key]),
            result=results.get(roll.key, "Not used"),
            by_app=roll.key in by_app,
            by=actor.name,
            at=timezone.now(),
        )
        for roll in prompt.rolls
        if roll.key in faces
    ]
    sequence.rolls = ROLLS.dump_python(rolls, mode="json")
