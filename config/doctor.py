"""Whether the site is well, and how to mend what is not."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import httpx
from django.conf import settings
from django.core.mail import get_connection
from django.db import DatabaseError, connection
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince

from campaigns.core.pictures import files as pictures
from campaigns.models import Job
from config import backups, daily_backups, heartbeat
from web.tls import trusting

LEAST_FREE_BYTES, PATIENCE_SECONDS = 300 * 1024 * 1024, 5
OLDEST_BACKUP, OLDEST_JOB = timedelta(hours=30), timedelta(minutes=10)
Finding = tuple[bool, str]


@dataclass(frozen=True)
class Check:
    """`advice` says what was found, and for a fault how to mend it."""

    name: str
    ok: bool
    advice: str


def examine() -> list[Check]:
    """It changes nothing, and does not migrate."""
    database = Check("database", *_database())
    unchecked = (False, "Not checked: first mend the database.")
    migrations = Check("migrations", *(_migrations() if database.ok else unchecked))

    def of_the_data(check: Callable[[], Finding]) -> Finding:
        if not migrations.ok:
            return (
                False,
                f"Not checked: first mend the {'migrations' if database.ok else 'database'}.",
            )
        is_new = not connection.introspection.table_names() or not daily_backups.is_in_use()
        return (True, "The site holds no data yet.") if is_new else check()

    return [
        database,
        migrations,
        Check("jobs", *of_the_data(_jobs)),
        Check("backup", *of_the_data(_backup)),
        Check("disk", *_disk()),
        Check("mail", *_mail()),
        Check("address", *_address()),
    ]


def _database() -> Finding:
    is_embedded = connection.vendor == "sqlite"
    restore = "Stop the site, move that file aside, and run `aftermath restore` on the last backup."
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)" if is_embedded else "SELECT 'ok'")
            [answer] = cursor.fetchone()
    except DatabaseError as error:
        answer = " ".join(str(error).split())
    if answer == "ok":
        return True, f"{connection.display_name} answers."
    if is_embedded:
        return False, f"{connection.settings_dict['NAME']} is damaged ({answer}). {restore}"
    return (
        False,
        f"PostgreSQL does not answer ({answer}). See that it runs, and check DATABASE_URL.",
    )


def _migrations() -> Finding:
    if not connection.introspection.table_names():
        return True, "The database is set up when the site first starts."
    if backups.needs_migrating():
        return False, "The database is an earlier release's. Restart, or run `aftermath migrate`."
    return True, "The database is up to date."


def _jobs() -> Finding:
    if not heartbeat.is_recent():
        start = "See that Redis, a worker and beat run" if settings.REDIS_URL else "Start the site"
        return False, f"Nothing is meeting deadlines or paying income. {start}."
    late = Job.objects.filter(done_at=None, queued_at__lt=timezone.now() - OLDEST_JOB)
    if count := late.filter(failures__gt=0).count():
        return False, f"Jobs that keep failing: {count}. The site's log has each one's error."
    return True, "Deadlines are being met, and income paid."


def _backup() -> Finding:
    newest = next(iter(daily_backups.kept()), None)
    if why := daily_backups.failure():
        return False, f"The last one failed, and is tried again hourly. {why}"
    if newest and timezone.now() - newest.at < OLDEST_BACKUP:
        return True, f"The last is {timesince(newest.at)} old."
    age = f"The last is {timesince(newest.at)} old" if newest else "There is none yet"
    return False, f"{age}. One is made within five minutes while the site and its jobs run."


def disk_use() -> dict[str, int]:
    """In bytes. A PostgreSQL database is not on this disk."""

    def size(folder: Path, pattern: str) -> int:
        return sum(path.stat().st_size for path in folder.glob(pattern) if path.is_file())

    return {
        "database": size(settings.DATA_DIR, "aftermath.db*"),
        "pictures": size(pictures.folder(), "*"),
        "backups": size(backups.folder(), "**/*"),
        "free": shutil.disk_usage(settings.DATA_DIR).free,
    }


def _disk() -> Finding:
    use = disk_use()
    free, wanted = use["free"], max(LEAST_FREE_BYTES, 2 * use["database"])
    if free >= wanted:
        return True, f"{filesizeformat(free)} is free."
    cure = f"Get a larger disk, or delete old backups from {backups.folder()}."
    return (
        False,
        f"Only {filesizeformat(free)} is free, and it needs {filesizeformat(wanted)}. {cure}",
    )


def _mail() -> Finding:
    if not settings.EMAIL_URL:
        return (
            True,
            "There is no mail server. Set EMAIL_URL for notices and password resets by mail.",
        )
    try:
        with get_connection():
            return True, "The mail server lets the site in."
    except (OSError, ValueError) as error:
        cure = "Check the host, port, user and password in EMAIL_URL."
        return False, f"The mail server does not let the site in ({error}). {cure}"


def _address() -> Finding:
    if not (site := settings.SITE_URL):
        return True, "It has no public address. Set SITE_URL once it has one."
    try:
        reply = httpx.get(
            f"{site}/healthz", verify=trusting(), timeout=PATIENCE_SECONDS, trust_env=False
        )
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cure = (
            "See that the name points at this machine, ports 80 and 443 are open, and Caddy runs."
        )
        return False, f"{site} cannot be reached from here ({str(error) or 'no answer'}). {cure}"
    if (reply.status_code, reply.text) != (200, "ok"):
        cure = "See that the site runs, and that your proxy passes requests on to its port."
        return False, f"{site} answers {reply.status_code}, and not as a healthy Aftermath. {cure}"
    if not site.startswith("https://"):
        return True, f"{site} answers. Without HTTPS, passwords can be read on the way."
    return True, f"{site} answers, with a good certificate."
