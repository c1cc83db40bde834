"""Throwaway sites with the product's own settings, and reading what their processes use."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import quantiles
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from time import monotonic, sleep

from tests.config.site import AFTERMATH, Site, free_port, get, listens, postgresql, redis, running

HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CHEAP_PASSWORDS = f"from django.conf import settings; settings.PASSWORD_HASHERS = {HASHERS}"


@contextmanager
def throwaway(*, is_embedded: bool = False) -> Iterator[Site]:
    with ExitStack() as stack:
        servers = {} if is_embedded else {"DATABASE_URL": postgresql, "REDIS_URL": redis}
        settings = {name: stack.enter_context(start()) for name, start in servers.items()}
        site = Site(stack.enter_context(TemporaryDirectory()), **settings)
        site.run("migrate")
        yield site


def inside(site: Site, module: str, call: str) -> None:
    """Make a call in a process of that site's, however long it takes."""
    code = f"{CHEAP_PASSWORDS}; from benchmarks import {module}; {module}.{call}"
    with running([*AFTERMATH, "shell", "--no-imports", "-c", code], **site.options) as process:
        if process.wait():
            raise SystemExit(f"{module}.{call} failed.")


def megabytes(pid: int) -> float:
    """A process and all that it started, with the memory that they share counted once."""
    process = Path("/proc", str(pid))
    own = re.findall(r"^Pss: +(\d+)", (process / "smaps_rollup").read_text(), re.MULTILINE)[0]
    children = (process / "task" / str(pid) / "children").read_text().split()
    return int(own) / 1024 + sum(megabytes(int(child)) for child in children)


def p95(values: Sequence[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


@contextmanager
def serving(site: Site, is_embedded: bool) -> Iterator[tuple[int, int, float]]:
    """Yields the port, the server's process, and the seconds until it answered."""
    port, start = free_port(), monotonic()
    with ExitStack() as stack:
        arguments = ("--port", str(port), "--workers", "1" if is_embedded else "2")
        server = stack.enter_context(site.start("serve", *arguments, stdout=DEVNULL))
        while not (listens(port) and get(port, "/healthz")[0] == 200):
            sleep(0.02)
        yield port, server.pid, monotonic() - start
