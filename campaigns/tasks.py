"""Celery tasks. Each takes ids and calls a service, and is safe to deliver twice."""

from uuid import UUID

from celery import shared_task

from campaigns.club.gazette import services as gazette
from campaigns.club.house_rules import adopting
from campaigns.club.nights import services as nights
from campaigns.club.week import reminders
from campaigns.core.notices import inbox, sending
from campaigns.core.pictures import files
from campaigns.play.battles import approval
from campaigns.play.cycles import jobs, services
from campaigns.play.standings import posting
from campaigns.transfer.exports import discarding


@shared_task
def run_job(job_id: int) -> None:
    jobs.run(job_id)


@shared_task
def deliver(campaign_id: UUID, channel: str) -> None:
    sending.send_next(campaign_id, channel)


@shared_task
def sweep() -> None:
    """Act on deadlines, say what is due to be said, and queue again whatever is waiting."""
    failures = []
    for step in (
        services.meet_deadlines,
        jobs.requeue_stale,
        approval.sweep,
        sending.requeue_due,
        reminders.send_due,
        nights.ask_again,
        posting.post_changed,
        gazette.post_new,
        adopting.tell_of_newer,
        discarding.clear_abandoned,
    ):
        try:
            step()
        except Exception as failure:
            failures.append(failure)
    if failures:
        raise ExceptionGroup("Part of the sweep failed, and the rest was done.", failures)


@shared_task
def clear_unused_pictures() -> None:
    files.clear_unused()


@shared_task
def clear_old_notices() -> None:
    inbox.clear_old()
    sending.clear_old()
