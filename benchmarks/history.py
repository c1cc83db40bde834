"""A season of 6 cycles beside one of 60: their pages, their exports and their imports."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from django.conf import settings
from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts import tokens
from benchmarks.campaign import season
from benchmarks.sites import inside, megabytes, print_row, serving, throwaway
from campaigns.models import Campaign
from tests.config.site import Site
from tests.factories import UserFactory

CYCLES, REPEATS = (6, 60), 40
Send = Callable[[str, str, bytes | None], bytes]


def main() -> None:
    """The seasons are played on the embedded site, and reach PostgreSQL by their exports."""
    with throwaway(is_embedded=True) as embedded, throwaway() as postgresql:
        inside(embedded, "history", "play()")
        measure(embedded, postgresql)


def play() -> None:
    for cycles in CYCLES:
        season(cycles)


def measure(embedded: Site, postgresql: Site) -> None:
    figures = ("File MB", "Seconds", "Server's MB before", "Peak MB", "Slowest write ms")
    print_row("Site", "Cycles", "Job", *figures)
    print_row(*["---"] * 8)
    with _sending(embedded, is_embedded=True) as (send, pid):
        ids = _campaigns(send)
        files = [_export(send, pid, "Embedded", *each) for each in zip(CYCLES, ids, strict=True)]
        _import(send, pid, "Embedded", files, ids[0])
    with _sending(postgresql, is_embedded=False) as (send, pid):
        first = json.loads(send("POST", "campaigns/import/", files[0]))["id"]
        ids = _import(send, pid, "PostgreSQL", files, first)
        for cycles, pk in zip(CYCLES, ids, strict=True):
            _export(send, pid, "PostgreSQL", cycles, pk)
    print()
    print_row("Site", "Page", *(f"{n} cycles, ms" for n in CYCLES), "×")
    print_row(*["---"] * 5)
    for name, site in (("Embedded", embedded), ("PostgreSQL", postgresql)):
        inside(site, "history", f"time_pages({name!r})")


def time_pages(site: str) -> None:
    """Each page of the one season is timed beside the other's, so that both meet the same noise."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    campaigns = sorted(Campaign.objects.all(), key=lambda each: each.battles.count())
    client = Client()
    client.force_login(campaigns[-1].creator)
    for name, url_of in {
        "The arbitrator's overview": Campaign.get_absolute_url,
        "The chronicle": lambda each: reverse("chronicle", args=[each.pk]),
    }.items():
        urls = [url_of(campaigns[0]), url_of(campaigns[-1])]
        times = [[_timed(client, url) for url in urls] for _ in range(REPEATS)][2:]
        short, long = map(median, zip(*times, strict=True))
        print_row(site, name, f"{short:.1f}", f"{long:.1f}", f"{long / short:.2f}")


def _timed(client: Client, url: str) -> float:
    start = perf_counter()
    if (status := client.get(url).status_code) != 200:
        raise SystemExit(f"{url} gave {status}.")
    return 1000 * (perf_counter() - start)


def issue_token() -> None:
    """To one user, who is made an official of every campaign."""
    user = UserFactory(username="measurer")
    for campaign in Campaign.objects.all():
        campaign.members.create(user=user, role="deputy")
        Campaign.objects.filter(pk=campaign.pk).update(creator=user)
    (settings.DATA_DIR / "token").write_text(tokens.issue(user, "Benchmark"))


@contextmanager
def _sending(site: Site, *, is_embedded: bool) -> Iterator[tuple[Send, int]]:
    inside(site, "history", "issue_token()")
    token = Path(site.options["env"]["AFTERMATH_DATA"], "token").read_text()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with serving(site, is_embedded) as (port, pid, _):

        def send(method: str, path: str, body: bytes | None) -> bytes:
            with closing(HTTPConnection("127.0.0.1", port)) as server:
                server.request(method, f"/api/v1/{path}", body, headers)
                response = server.getresponse()
                if response.status >= 400:
                    raise SystemExit(f"{response.status}: {response.read().decode()}")
                return response.read()

        yield send, pid


def _campaigns(send: Send) -> list[str]:
    """Oldest first."""
    return [each["id"] for each in json.loads(send("GET", "campaigns/", None))["results"]][::-1]


def _export(send: Send, pid: int, site: str, cycles: int, pk: str) -> bytes:
    raw, figures = _beside_writes(send, pid, pk, ("GET", f"campaigns/{pk}/export/", None))
    print_row(site, cycles, "Export", f"{len(raw) / 1e6:.2f}", *figures)
    return raw


def _import(send: Send, pid: int, site: str, files: list[bytes], written_to: str) -> list[str]:
    ids = []
    for cycles, raw in zip(CYCLES, files, strict=True):
        made, figures = _beside_writes(send, pid, written_to, ("POST", "campaigns/import/", raw))
        print_row(site, cycles, "Import", f"{len(raw) / 1e6:.2f}", *figures)
        ids.append(json.loads(made)["id"])
    return ids


def _beside_writes(
    send: Send, pid: int, written_to: str, request: tuple[str, str, bytes | None]
) -> tuple[bytes, list[str]]:
    """Make one long request, while short writes take a campaign's lock ten times a second."""
    peak = before = megabytes(pid)
    start, waits = perf_counter(), []
    with ThreadPoolExecutor() as threads:
        long = threads.submit(lambda: (send(*request), perf_counter() - start))
        while not long.done():
            sent = perf_counter()
            send("PATCH", f"campaigns/{written_to}/standings/layout/", b"{}")
            waits.append(1000 * (perf_counter() - sent))
            peak = max(peak, megabytes(pid))
            sleep(0.1)
    body, seconds = long.result()
    return body, [f"{seconds:.1f}", f"{before:.0f}", f"{peak:.0f}", f"{max(waits):.0f}"]
