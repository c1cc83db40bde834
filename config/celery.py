"""The Celery app, and the way to run it inside the web server when there is no Redis."""

import os
from threading import Thread

from celery import Celery, Task
from celery.beat import Scheduler, Service
from celery.signals import beat_init, task_postrun, task_success
from django.db import close_old_connections

from config import heartbeat

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("aftermath")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's current app is per thread, and the server queues jobs from several.
app.set_default()


@beat_init.connect
def catch_up(**kwargs: object) -> None:
    """Beat would wait a whole interval, but deadlines may have passed while the site was down."""
    for entry in app.conf.beat_schedule.values():
        app.send_task(entry["task"])


@task_postrun.connect
def release_connection(sender: "Task[..., object]", **kwargs: object) -> None:
    if not sender.request.is_eager:
        close_old_connections()


@task_success.connect
def note_heartbeat(sender: "Task[..., object]", **kwargs: object) -> None:
    if sender.name == app.conf.beat_schedule["sweep"]["task"]:
        heartbeat.note()


def start_in_this_process() -> None:
    worker = app.WorkController(pool_cls="solo", without_gossip=True, without_mingle=True)
    Thread(target=worker.start, name="worker", daemon=True).start()
    beat = Service(app, scheduler_cls=Scheduler)
    Thread(target=beat.start, name="beat", daemon=True).start()
