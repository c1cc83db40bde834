"""A site's database from outside: reading it, and stopping the site at an exact write.

The stop is a trigger that the test adds, so the product runs just as it is shipped.
"""

import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass

import psycopg

from tests.config.site import PATIENCE, wait_until


@dataclass(frozen=True)
class Write:
    event: str
    condition: str


# Each is the last write of its transaction, so all that came before must be rolled back.
INCOME_MARKED_DONE = Write(
    "UPDATE OF done_at ON campaigns_job", "NEW.kind IN ('actions', 'income')"
)
INCOME_QUEUED = Write("INSERT ON campaigns_job", "NEW.kind = 'income'")


class PostgreSQL:
    def __init__(self, url):
        self.url = url

    def connect(self):
        return closing(psycopg.connect(self.url, autocommit=True))

    def execute(self, sql):
        with self.connect() as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def waiting_for(self, *locks):
        """How many connections are waiting for these kinds of lock."""
        waits = "SELECT wait_event FROM pg_stat_activity WHERE datname = current_database()"
        return sum(event in locks for (event,) in self.execute(waits))

    @contextmanager
    def stalling(self, write):
        """Hold up whoever makes that write. Yields a function that waits until someone has."""
        with self.connect() as connection:
            connection.execute(f"""
                SELECT pg_advisory_lock(1);
                CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
                    AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END';
                CREATE TRIGGER stall AFTER {write.event}
                    FOR EACH ROW WHEN ({write.condition}) EXECUTE FUNCTION stall()
            """)
            yield lambda: wait_until(lambda: self.waiting_for("advisory"))

    @contextmanager
    def gathering(self, writers):
        """Hold the campaign's lock until that many writers are waiting for it together."""
        with self.connect() as connection, connection.transaction():
            connection.execute("SELECT FROM campaigns_campaign FOR NO KEY UPDATE")
            yield
            wait_until(lambda: self.waiting_for("transactionid", "tuple") >= writers)


class SQLite:
    # Well past the 4 MB at which SQLite starts its log again.
    BALLAST = 16_000_000

    def __init__(self, path):
        self.path, self.log = path, path.with_name(f"{path.name}-wal")

    def execute(self, sql):
        with closing(sqlite3.connect(self.path, PATIENCE, isolation_level=None)) as connection:
            return connection.execute(sql).fetchall()

    @contextmanager
    def stalling(self, write):
        """Hold up whoever makes that write until they are killed.

        SQLite has no lock to wait on inside a transaction, so the trigger counts for ever. First it
        overfills the cache, which spills the unfinished transaction into the log, where it shows.
        """
        self.execute("CREATE TABLE ballast (weight)")
        self.execute(f"""
            CREATE TRIGGER stall AFTER {write.event} WHEN {write.condition} BEGIN
                INSERT INTO ballast VALUES (zeroblob({2 * self.BALLAST}));
                SELECT count(*) FROM (
                    WITH RECURSIVE ever(n) AS (SELECT 1 UNION ALL SELECT n FROM ever)
                    SELECT n FROM ever
                );
            END
        """)
        yield lambda: wait_until(lambda: self.log.stat().st_size > self.BALLAST)
        self.execute("DROP TRIGGER stall")
