"""Each main page and write on PostgreSQL, for 12 gangs and for ten times as many."""

import gzip
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from statistics import median
from time import perf_counter

from django.db import connection
from django.http import HttpResponse
from django.test import Client
from django.urls import reverse

from benchmarks.campaign import KIT, BigClub
from benchmarks.sites import inside, p95, print_row, throwaway
from campaigns.core.locking import locked
from campaigns.models import Sequence
from campaigns.sequences import paused

SIZES, REPEATS, BASKET_LINES = (12, 120), 40, 30
Request = Callable[[], HttpResponse]


def main() -> None:
    print_row("Gangs", "Request", "Median ms", "p95 ms", "× floor", "Queries", "kB", "kB gzipped")
    print_row(*["---"] * 8)
    for gangs in SIZES:
        with throwaway() as site:
            inside(site, "pages", f"measure({gangs})")


def measure(gangs: int) -> None:
    club = BigClub(gangs)
    waiting, (gang, rival) = club.play_the_season(), club.gangs[:2]
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    player, arbitrator = Client(), Client()
    player.force_login(gang.owner)
    arbitrator.force_login(club.arbitrator.user)
    floor = partial(player.get, reverse("offline"))
    report = partial(_report, gangs, floor)

    approve = partial(arbitrator.post, data={"revision": 0})
    report("Approval", (partial(approve, reverse("approve", args=[b.pk])) for b in waiting))
    report("Empty page", [floor] * REPEATS)
    report("Home", [partial(player.get, reverse("home"))] * REPEATS)
    standings = reverse("standings", args=[club.campaign.pk])
    for name, url in {
        "Campaign": club.campaign.get_absolute_url(),
        "Standings": standings,
        "Roster": gang.get_absolute_url(),
    }.items():
        report(name, [partial(player.get, url)] * REPEATS)
        report(f"{name}, just changed", _after_changes(club, partial(player.get, url)))
    with locked(club.campaign):
        club.campaign.is_public = True
        club.campaign.save()
    visitor = partial(Client().get, standings)
    report("Public standings", [visitor] * REPEATS)
    again = partial(visitor, headers={"If-None-Match": visitor()["ETag"]})
    report("Public standings, 304", [again] * REPEATS)

    battle = club.report(gang, rival, winner=gang)
    sequence = club.confirm(battle, gang)
    page = player.get(sequence.get_absolute_url()).text
    poll = re.findall(r'hx-get="([^"]+)"', page)[0].replace("&amp;", "&")
    grid = partial(player.get, sequence.get_absolute_url())
    report("Wizard, the grid shown", [grid] * REPEATS)
    report("Wizard, the grid, first shown", (paused.forget() or grid for _ in range(REPEATS)))
    report("Poll, nothing new", [partial(player.get, poll)] * REPEATS)
    takedowns = f"count.{club.model(gang, 'Fighter 1').id}.takedowns"
    grids = ({"key": "record", "kind": "grid", takedowns: n % 2} for n in range(REPEATS))
    report("Wizard, the grid sent", (_answer(player, sequence, form) for form in grids))

    for each in (gang, rival):
        club.write_up(battle, each)
    arbitrator.post(reverse("approve", args=[battle.pk]), {"revision": 0})
    trip = club.go_shopping(gang)
    report("Wizard, purchase 1", _purchases(club, player, trip))
    order = {"deal": "buy", "values": {"holder": "stash", "item": KIT[-1:]}}
    club.answer(trip, "trade", {"add": [order] * BASKET_LINES})
    report(f"Wizard, purchase {BASKET_LINES + 1}", _purchases(club, player, trip))
    changed = (next(_after_changes(club, each)) for each in _purchases(club, player, trip))
    report("Wizard, that purchase, just changed", changed)
    if gangs == SIZES[0]:
        _report_assets(player, page)


def _after_changes(club: BigClub, request: Request) -> Iterator[Request]:
    """Each finds that the campaign has changed."""
    for _ in range(REPEATS):
        with locked(club.campaign):
            pass
        yield request


def _answer(client: Client, sequence: Sequence, form: dict[str, object], kept: str = "") -> Request:
    sequence.refresh_from_db()
    form = {**form, "version": sequence.version}
    headers = {"HX-Request": "true", "Kept": kept}
    return partial(client.post, sequence.get_absolute_url(), form, headers=headers)


def _purchases(club: BigClub, client: Client, trip: Sequence) -> Iterable[Request]:
    order = {"deal": "buy", "pick.buy.holder": "stash", "picks.buy.item": KIT[-1]}
    page = client.get(trip.get_absolute_url(), {"on": "stash"}).text
    kept = ",".join(re.findall(r'id="(\w+)" hx-preserve', page))
    for _ in range(REPEATS):
        yield _answer(client, trip, {"key": "trade", "kind": "shop", "on": "stash", **order}, kept)
        trip.refresh_from_db()
        last = trip.answers["trade"]["orders"][-1]["id"]
        _answer(
            client, trip, {"key": "trade", "kind": "shop", "on": "stash", "remove": last}, kept
        )()


def _timed(request: Request) -> tuple[float, int, bytes]:
    queries = []

    def counted(execute: Callable[..., object], *arguments: object) -> object:
        queries.append(arguments)
        return execute(*arguments)

    with connection.execute_wrapper(counted):
        start = perf_counter()
        response = request()
        elapsed = perf_counter() - start
    if response.status_code >= 400:
        raise SystemExit(f"{response.status_code}: {response.text}")
    return 1000 * elapsed, len(queries), response.content


def _report(gangs: int, floor: Request, name: str, requests: Iterable[Request]) -> None:
    """The floor is timed beside each request, so that both meet the same noise."""
    pairs = [(_timed(floor)[0], *_timed(request)) for request in requests][2:]
    floors, times, queries, bodies = zip(*pairs, strict=True)
    figures = (median(times), p95(times), median(times) / median(floors))
    sizes = (len(bodies[-1]) / 1000, len(gzip.compress(bodies[-1])) / 1000)
    print_row(
        gangs, name, *(f"{n:.1f}" for n in figures), max(queries), *(f"{n:.0f}" for n in sizes)
    )


def _report_assets(client: Client, page: str) -> None:
    links = re.findall(r'"(/static/[^"]+\.(?:css|js)[^"]*)"', page)
    body = b"".join(client.get(link).getvalue() for link in links)
    sizes = (len(body) // 1000, len(gzip.compress(body)) // 1000)
    print_row("", "CSS and JS", "", "", "", "", *sizes)
