"""Putting deliveries on the queue."""

from uuid import UUID

from celery import signature
from django.db import transaction


def send(campaign_id: UUID, channel: str) -> None:
    """Tell a worker, once the rows are committed. If the broker is down, the sweep will."""
    task = signature("campaigns.tasks.deliver", (campaign_id, channel))
    transaction.on_commit(task.delay, robust=True)
