"""Putting jobs on the queue."""

from django.db import transaction

from campaigns.models import Sequence, Turn


def enqueue(turn: Turn, kind: Sequence.Kind) -> None:
    job, created = turn.jobs.get_or_create(kind=kind)
    if created:
        send(job.pk)


def send(job_id: int) -> None:
    """Tell a worker, once the row is committed. If the broker is down, the sweep will."""
    from campaigns.tasks import run_job  # The tasks import the services that queue them.

    transaction.on_commit(lambda: run_job.delay(job_id), robust=True)
