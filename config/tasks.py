from celery import shared_task

from config import daily_backups


@shared_task
def back_up_if_due() -> None:
    daily_backups.make_if_due()
