"""Pauses in a long run of writes, so that other writers get their turn."""

from time import monotonic, sleep

from django.db import connection

# SQLite keeps no queue for its one lock: a waiting writer just tries again every 0.1 s.
WORK_SECONDS, PAUSE_SECONDS = 0.3, 0.11


class Pacer:
    def __init__(self) -> None:
        self._since = monotonic()

    def give_way(self) -> None:
        """Call this between transactions."""
        if connection.vendor == "sqlite" and monotonic() - self._since > WORK_SECONDS:
            sleep(PAUSE_SECONDS)
            self._since = monotonic()
