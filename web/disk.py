"""Knowing a full disk from any other fault."""

import errno
import sqlite3

FULL = "The server’s disk is full, so that was not saved. Tell whoever runs this site."
POSTGRESQL_FULL = "53100"


def is_full(error: BaseException | None) -> bool:
    """Whether that was the cause of an error, however it has been wrapped since."""
    if error is None:
        return False
    sqlite_code = getattr(error, "sqlite_errorcode", None)
    return (
        getattr(error, "errno", None) == errno.ENOSPC
        or sqlite_code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
        or getattr(error, "sqlstate", None) == POSTGRESQL_FULL
        or is_full(error.__cause__ or error.__context__)
    )
