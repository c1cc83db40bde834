"""Reading the database as it stood at one instant, without holding up anyone who writes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DEFAULT_DB_ALIAS, connections, transaction


@contextmanager
def one_instant() -> Iterator[None]:
    """SQLite's transactions here usually start by taking the write lock. This one does not."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.in_atomic_block:
        yield
        return
    connection.ensure_connection()
    mode = vars(connection).get("transaction_mode")
    vars(connection)["transaction_mode"] = None
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    finally:
        vars(connection)["transaction_mode"] = mode
