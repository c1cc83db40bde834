"""Whether a sweep has lately been finished. It is noted in Redis, or else in the data folder."""

import time
from pathlib import Path

from django.conf import settings
from redis import Redis, RedisError

NAME, SECONDS = "heartbeat", 90


def note() -> None:
    if settings.REDIS_URL:
        with _redis() as redis:
            redis.set(NAME, 1, ex=SECONDS)
    else:
        _file().touch()


def is_recent() -> bool:
    try:
        if settings.REDIS_URL:
            with _redis() as redis:
                return bool(redis.exists(NAME))
        return time.time() - _file().stat().st_mtime < SECONDS
    except (RedisError, FileNotFoundError):
        return False


def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=1)


def _file() -> Path:
    return Path(settings.DATA_DIR, NAME)
