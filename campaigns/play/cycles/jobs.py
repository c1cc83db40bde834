"""Running jobs. Each plays one sequence for one crew, in one transaction, exactly once."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from campaigns.core.access import Actor, job_actor
from campaigns.core.locking import locked
from campaigns.models import Campaign, Job, Sequence, Turn
from campaigns.play.cycles import job_queue, turns
from campaigns.sequences import services as sequences
from campaigns.sequences.playthroughs import playthrough_for
from rules.engine.prompts import Rolls

STALE_AFTER = timedelta(seconds=30)
OUTDATED = "The answer given no longer worked, so the default was taken."


def run(job_id: int) -> None:
    waiting = Job.objects.select_related("turn__cycle__campaign__house_rules").filter(done_at=None)
    job = waiting.filter(pk=job_id).first()
    if job is None:
        return
    actor = job_actor(job.turn.cycle.campaign)
    try:
        with locked(actor.campaign, job):
            if not job.done_at:
                _play(actor, job.turn, Sequence.Kind(job.kind))
                job.done_at = timezone.now()
                job.save(update_fields=["done_at"])
    except Exception:
        Job.objects.filter(pk=job_id).update(failures=F("failures") + 1)
        raise


def requeue_stale() -> None:
    waiting = Job.objects.filter(done_at=None, turn__cycle__campaign__importing_since=None)
    stale = waiting.filter(queued_at__lte=timezone.now() - STALE_AFTER)
    job_ids = list(stale.values_list("pk", flat=True))
    stale.update(queued_at=timezone.now())
    for job_id in job_ids:
        job_queue.send(job_id)


def drain(campaign: Campaign) -> None:
    """Run a campaign's jobs here and now, for a command that has no worker."""
    waiting = Job.objects.filter(turn__cycle__campaign=campaign, done_at=None)
    while job_ids := list(waiting.values_list("pk", flat=True)):
        for job_id in job_ids:
            run(job_id)


def _play(actor: Actor, turn: Turn, kind: Sequence.Kind) -> None:
    """Play a sequence to its end, with the default for whatever its player left unanswered."""
    if kind not in turns.PLAYED_AT.values():
        sequence = sequences.begin(turn.crew, kind, turn=turn)
    elif turns.PLAYED_AT.get(turn.stage) is kind:
        sequence = turns.begin_stage(turn)
    else:
        return  # The player got there first.
    sequence.campaign, sequence.turn = actor.campaign, turn
    playthrough = playthrough_for(sequence)
    run = playthrough.run()
    while prompt := run.prompt:
        if isinstance(prompt, Rolls):
            keys = [roll.key for roll in prompt.due]
            reply = sequences.Reply(prompt.key, sequence.version, roll=keys)
        else:
            reply = sequences.Reply(prompt.key, sequence.version, prompt.default(), reason=OUTDATED)
        playthrough, run = sequences.apply_reply(actor, sequence, playthrough, run, reply)
    sequences.post(actor, sequence, playthrough, run)
    turns.move_on(sequence)
