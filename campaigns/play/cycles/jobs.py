"""Running jobs. Each takes one crew's turn as far as it can go, in one transaction, once."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.core.access import Actor, job_actor
from campaigns.core.locking import locked
from campaigns.models import Campaign, Job, Sequence, Turn
from campaigns.play.cycles import job_queue, turns
from campaigns.sequences import services as sequences
from campaigns.sequences.playthroughs import facts_of, playthrough_of
from rosters.snapshots import snapshot
from rules.engine.crew import Crew
from rules.engine.prompts import Rolls
from web.prepared import first, prepared

STALE_AFTER = timedelta(seconds=30)
OUTDATED = "The answer given no longer worked, so the default was taken."


def run(job_id: int) -> None:
    campaign = first(_campaign_waiting_for(job_id))
    if campaign is None:
        return
    actor, job = job_actor(campaign), Job(pk=job_id)
    try:
        with locked(actor.campaign, job):
            if not job.done_at:
                _play_on(actor, job.turn, Sequence.Kind(job.kind))
                job.done_at = timezone.now()
                job.save(update_fields=["done_at"])
    except Exception:
        Job.objects.filter(pk=job_id).update(failures=F("failures") + 1)
        raise


@prepared
def _campaign_waiting_for(job_id: int) -> QuerySet[Campaign]:
    waiting = Job.objects.filter(pk=job_id, done_at=None).values("turn__cycle__campaign")
    return Campaign.objects.filter(pk__in=waiting).select_related("house_rules")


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


def _play_on(actor: Actor, turn: Turn, start: Sequence.Kind) -> None:
    if start in turns.PLAYED_AT.values() and turns.PLAYED_AT.get(turn.stage) is not start:
        return  # The player got there first.
    turns.begin(turn)
    kind: Sequence.Kind | None = start
    crew = snapshot(turn.crew)
    while kind:
        sequence = sequences.opened(turn.crew, kind, turn=turn)
        sequence.campaign, sequence.crew, sequence.turn = actor.campaign, turn.crew, turn
        crew = _play(actor, sequence, crew)
        kind = turns.move_on(sequence)


def _play(actor: Actor, sequence: Sequence, crew: Crew) -> Crew:
    """Play a sequence to its end, with the default for whatever its player left unanswered."""
    playthrough = playthrough_of(sequence, crew, facts_of(sequence))
    run = playthrough.run()
    while prompt := run.prompt:
        if isinstance(prompt, Rolls):
            keys = [roll.key for roll in prompt.due]
            reply = sequences.Reply(prompt.key, sequence.version, roll=keys)
        else:
            reply = sequences.Reply(prompt.key, sequence.version, prompt.default(), reason=OUTDATED)
        playthrough, run = sequences.take_reply(actor, sequence, playthrough, run, reply)
    sequences.post(actor, sequence, playthrough, run)
    return run.crew
