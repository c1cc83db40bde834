"""Files that only the site's own user may read. None needs more of a disk than FAT has."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO

from filelock import FileLock

OWNER_ONLY = 0o600


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file whole or not at all."""
    descriptor, name = mkstemp(dir=path.parent, suffix=".part")
    try:
        with os.fdopen(descriptor, "w+b") as draft:
            yield draft
            draft.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def stored_secret(path: Path) -> str:
    """Read the key, making it first if need be. Processes that start together agree on one."""
    if not path.exists():
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                with replacing(path) as draft:
                    draft.write(secrets.token_urlsafe(50).encode())
    return path.read_text()


def keep_database_private(path: Path) -> None:
    """SQLite gives its other files the database's permissions. FAT has none to set."""
    with suppress(OSError):
        if not path.exists():
            path.touch(OWNER_ONLY)
        for ending in ("", "-wal", "-shm"):
            Path(f"{path}{ending}").chmod(OWNER_ONLY)
