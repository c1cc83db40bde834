"""What the server runs: Django on a few threads, behind a loop that waits for slow phones."""

import asyncio
import gc
import multiprocessing
import os
from threading import Thread

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection

from config.celery import start_in_this_process
from config.concurrency import InTurn
from config.uploads import WholeRequests

THREADS, QUEUED_PARTS = 8, 512


def _end_with(parent: multiprocessing.process.BaseProcess) -> None:
    parent.join()
    os._exit(1)


# A page is queued whole, so that a phone that is slow to read it holds no thread either. A backup
# is too large for that.
_django = WSGIMiddleware(get_wsgi_application(), workers=THREADS, send_queue_size=QUEUED_PARTS)  # type: ignore[arg-type]
# While one request waits for PostgreSQL, another can run. SQLite does its work in this process.
_turns = asyncio.Semaphore(2 if connection.vendor == "postgresql" else 1)
application = WholeRequests(InTurn(_django, _turns))

if parent := multiprocessing.parent_process():
    Thread(target=_end_with, args=[parent], name="orphan watch", daemon=True).start()
if not settings.REDIS_URL:
    start_in_this_process()

# A request makes thousands of objects and next to no cycles, so collecting seldom loses little.
gc.freeze()
gc.set_threshold(20_000)
