"""Backups that happen by themselves, and are thinned as they age."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from shutil import rmtree
from time import time
from zipfile import BadZipFile

from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse
from django.utils import timezone
from filelock import FileLock, Timeout

from accounts.models import User
from accounts.owners import owners
from campaigns.core.pictures import files as pictures
from campaigns.models import Campaign
from config import backed_pictures, backups
from rules.engine.refusal import Refusal
from scenarios.models import Table
from web.rates import Rate, TooFast

logger = logging.getLogger(__name__)
EVERY, DAYS_KEPT, MONTHS_KEPT = timedelta(days=1), 7, 6
DAILY = "[0-9]" * 8 + "-*-daily.zip"
TRIES, WARNINGS = Rate("automatic backups", 1, "hour"), Rate("backup warnings", 1, "day")


@dataclass(frozen=True)
class Kept:
    name: str
    at: datetime
    size: int


def kept() -> list[Kept]:
    """All those in the data folder, newest first."""
    found = ((path.name, path.stat()) for path in backups.folder().glob("*.zip"))
    files = (
        Kept(name, datetime.fromtimestamp(its.st_mtime, UTC), its.st_size) for name, its in found
    )
    return sorted(files, key=lambda each: each.at, reverse=True)


def is_in_use() -> bool:
    return any(model.objects.exists() for model in (User, Campaign, Table))


def _failure_file() -> Path:
    return Path(settings.DATA_DIR, "backup-failed")


def failure() -> str:
    """Why the last try failed, if it did."""
    with suppress(FileNotFoundError):
        return _failure_file().read_text() or "The disk may be full."
    return ""


def make_if_due() -> None:
    """One that fails is tried again hourly."""
    if any(timezone.now() - each.at < EVERY for each in kept()) or not is_in_use():
        return
    with suppress(Timeout, TooFast), FileLock(Path(settings.DATA_DIR, "backups.lock"), timeout=0):
        TRIES.check_for("site")
        try:
            _sweep()
            backups.back_up_aside("daily")
            _thin()
        except Exception as error:
            logger.exception("The daily backup failed.")
            _tell_of(error.message if isinstance(error, Refusal) else f"{error}.")
            TRIES.spend_for("site")
        else:
            _failure_file().unlink(missing_ok=True)


def worth_keeping(names: Iterable[str]) -> set[str]:
    """The last of each of the latest days, and the first of each of the latest months."""
    days = {name[:8]: name for name in sorted(names)}
    months = {day[:6]: name for day, name in reversed(days.items())}
    return {*sorted(days.values())[-DAYS_KEPT:], *sorted(months.values())[-MONTHS_KEPT:]}


def _sweep() -> None:
    """Remove what a power cut left half written."""
    drafts = (*backups.folder().rglob("*.part"), *Path(settings.DATA_DIR).glob("download-*"))
    for path in drafts:
        with suppress(FileNotFoundError):
            if time() - path.stat().st_mtime > EVERY.total_seconds():
                (rmtree if path.is_dir() else Path.unlink)(path)


def _thin() -> None:
    """While any backup here cannot be read, nobody knows which pictures it needs, so all stay."""
    daily = list(backups.folder().glob(DAILY))
    wanted = worth_keeping(path.name for path in daily)
    for path in (each for each in daily if each.name not in wanted):
        path.unlink()
    with pictures.undisturbed(), suppress(BadZipFile, KeyError, ValueError):
        needed = {
            each for path in backups.folder().glob("*.zip") for each in backups.pictures_of(path)
        }
        backed_pictures.keep_only(needed, backups.folder())


def _tell_of(why: str) -> None:
    with suppress(OSError):
        _failure_file().write_text(why)
    addresses = [owner.address for owner in owners() if owner.address]
    if addresses and settings.EMAIL_URL:
        text = f"The daily backup failed, and is tried again hourly.\n\n{why}\n\n"
        with suppress(OSError, TooFast):
            WARNINGS.spend_for("site")
            send_mail(
                "Aftermath could not back up",
                text + settings.SITE_URL + reverse("site"),
                None,
                addresses,
            )
