"""Pictures on disk. A file is named by its hash, so rows may share one and none is ever changed."""

import hashlib
from collections.abc import Iterator
from datetime import timedelta
from itertools import chain
from pathlib import Path
from time import time

from django.conf import settings
from filelock import FileLock

from campaigns.models import Picture
from web.private import replacing

# A file is written before its row is, so a new one that no row names may yet be wanted.
GRACE = timedelta(hours=1)


def folder() -> Path:
    return Path(settings.DATA_DIR, "pictures")


def name_of(digest: str) -> str:
    return f"{digest}.webp"


def path_of(digest: str) -> Path:
    return folder() / name_of(digest)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def keep(content: bytes) -> str:
    folder().mkdir(exist_ok=True)
    with replacing(path_of(digest := digest_of(content))) as file:
        file.write(content)
    return digest


def undisturbed() -> FileLock:
    """Held by whoever needs every file to stay, such as a backup."""
    return FileLock(Path(settings.DATA_DIR, "pictures.lock"))


def clear_unused() -> None:
    with undisturbed():
        wanted = {*map(path_of, chain(*Picture.objects.values_list("large", "small")))}
        for path in set(folder().glob("*")) - wanted:
            if path.stat().st_mtime < time() - GRACE.total_seconds():
                path.unlink()


def faults() -> Iterator[str]:
    for picture in Picture.objects.select_related("campaign").iterator():
        for digest in {picture.large, picture.small}:
            path = path_of(digest)
            if not path.exists() or digest_of(path.read_bytes()) != digest:
                yield f"{picture.campaign} / {picture}: pictures/{path.name} is missing or damaged"
