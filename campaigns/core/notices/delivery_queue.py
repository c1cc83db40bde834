"""Putting deliveries on the queue."""

from uuid import UUID

from django.db import transaction


def send(campaign_id: UUID, channel: str) -> None:
    """Tell a worker, once the rows are committed. If the broker is down, the sweep will."""
    from campaigns.tasks import deliver  # The tasks import the services that queue them.

    transaction.on_commit(lambda: deliver.delay(campaign_id, channel), robust=True)
