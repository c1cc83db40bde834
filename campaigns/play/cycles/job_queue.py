"""Putting jobs on the queue."""

from celery import signature
from django.db import transaction

from campaigns.models import Sequence, Turn


def enqueue(turn: Turn, kind: Sequence.Kind) -> None:
    job, created = turn.jobs.get_or_create(kind=kind)
    if created:
        send(job.pk)


def send(job_id: int) -> None:
    """Tell a worker, once the row is committed. If the broker is down, the sweep will."""
    transaction.on_commit(signature("campaigns.tasks.run_job", (job_id,)).delay, robust=True)
