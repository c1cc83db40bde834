"""The end of a cycle on a real worker: each crew's whole turn, on defaults."""

from subprocess import DEVNULL
from time import perf_counter, sleep

import psycopg

from benchmarks.sites import inside, megabytes, print_row, throwaway
from campaigns.play.cycles import services as cycles
from tests.club import Club

SIZES = (100, 1000)


def main() -> None:
    print_row("Crews", "Seconds", "ms a crew", "Worker's peak MB", "Audit")
    print_row(*["---"] * 5)
    for crews in SIZES:
        with throwaway() as site:
            inside(site, "income", f"end_a_cycle({crews})")
            url, peak = site.options["env"]["DATABASE_URL"], 0.0
            with (
                site.start("worker", "--beat", stdout=DEVNULL) as worker,
                psycopg.connect(url, autocommit=True) as database,
            ):
                database.execute("ANALYZE")
                while not _has(database, "campaigns_job WHERE done_at IS NOT NULL"):
                    sleep(0.05)
                start = perf_counter()
                while not _has(database, "campaigns_cycle WHERE number = 2"):
                    peak = max(peak, megabytes(worker.pid))
                    sleep(0.5)
                took = perf_counter() - start
            audit = site.run("audit").strip()
            print_row(crews, f"{took:.1f}", f"{1000 * took / crews:.0f}", f"{peak:.0f}", audit)


def end_a_cycle(crews: int) -> None:
    club = Club(*(f"Gang {n}" for n in range(crews)))
    club.end_cycle()
    cycles.apply_defaults(club.arbitrator, club.cycle)


def _has(database: psycopg.Connection, rows: str) -> bool:
    return database.execute(f"SELECT 1 FROM {rows} LIMIT 1").fetchone() is not None
