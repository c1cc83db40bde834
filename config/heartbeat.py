"""Whether a sweep has lately been finished. It is noted in Redis, or else in the data folder."""

import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from django.conf import settings

NAME, SECONDS = "heartbeat", 90


def note() -> None:
    if settings.REDIS_URL:
        with _redis() as redis:
            redis.set(NAME, 1, ex=SECONDS)
    else:
        _file().touch()


def is_recent() -> bool:
    if not settings.REDIS_URL:
        return _file().exists() and time.time() - _file().stat().st_mtime < SECONDS
    with suppress(_library().RedisError), _redis() as redis:
        return bool(redis.exists(NAME))
    return False


def _redis() -> Any:
    return _library().from_url(settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=1)


def _library() -> ModuleType:
    """It takes 7 MB, which the embedded server is spared."""
    return import_module("redis")


def _file() -> Path:
    return Path(settings.DATA_DIR, NAME)
