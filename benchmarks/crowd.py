"""A crowd of players over loopback, and what the server takes to run and to restart."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from html import unescape
from http.client import HTTPConnection
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from queue import Empty, Queue
from random import Random
from statistics import median
from time import monotonic, sleep
from typing import Any

from django.conf import settings
from django.test import Client

from accounts import tokens
from benchmarks.campaign import BigClub
from benchmarks.sites import inside, megabytes, p95, print_row, serving, throwaway
from tests.config.site import Site

SECONDS, THINKING = 60, (1, 5)
CROWDS = ((50, True), (100, True), (150, True), (50, False))
CSRF = "c" * 32


class TimeIsUp(Exception):
    pass


class Phone:
    """Thinks before each request. Results go through the API, and all else through the pages."""

    def __init__(self, port: int, known: dict[str, str], ends: float) -> None:
        self.port, self.known, self.ends = port, known, ends
        self.chance = Random(known["seed"])
        self.log: list[tuple[float, int, str]] = []
        self.battles: Queue[str] = Queue()

    def send(self, path: str, body: str | None = None, **headers: str) -> str:
        sleep(self.chance.uniform(*THINKING))
        if monotonic() > self.ends:
            raise TimeIsUp
        cookies = f"sessionid={self.known['session']}; csrftoken={CSRF}"
        start = monotonic()
        with closing(HTTPConnection("127.0.0.1", self.port)) as server:
            method = "GET" if body is None else "POST"
            server.request(method, path, body, {"Cookie": cookies, **headers})
            response = server.getresponse()
            text = response.read().decode()
        kind = f"{method} {re.sub(r'[-0-9a-f]{36}', '…', path)}"
        self.log.append((1000 * (monotonic() - start), response.status, kind))
        return text

    def api(self, path: str, body: object = None) -> Any:
        bearer = f"Bearer {self.known['token']}"
        headers = {"Authorization": bearer, "Content-Type": "application/json"}
        return json.loads(self.send(f"/api/v1{path}", body and json.dumps(body), **headers))

    def write_up(self, battle: str) -> None:
        sequence = self.api(f"/battles/{battle}/confirm/", {"crew": self.known["crew"]})
        page = self.send(f"/sequences/{sequence['id']}/")
        headers = {"X-CSRFToken": CSRF, "HX-Request": "true"}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        while form := re.search(r'hx-post="([^"]+)".*?</form>', page, re.DOTALL):
            hidden = re.findall(r'name="(key|kind|version|wanted|digest)" value="([^"]*)"', form[0])
            body = "&".join(f"{name}={unescape(value)}" for name, value in hidden)
            page = self.send(form[1], f"{body}&roll_all=1", **headers)

    def play(self, rival: "Phone", *, reports: bool) -> None:
        home, crews = self.known["home"], [self.known["crew"], rival.known["crew"]]
        while True:
            if reports:
                battle = self.api(f"{home}battles/", {"crews": crews, "winners": crews[:1]})
                rival.battles.put(battle["id"])
                self.write_up(battle["id"])
            else:
                with suppress(Empty):
                    self.write_up(self.battles.get(timeout=max(THINKING)))
            for path in ("/", home, f"{home}standings/", f"/crews/{crews[0]}/"):
                self.send(path)

    def arbitrate(self) -> None:
        while True:
            listed = self.api(f"{self.known['home']}battles/")["results"]
            for battle in [each for each in listed if each["status"] == "submitted"][::-1]:
                self.api(f"/battles/{battle['id']}/approve/", {"revision": 0})


def main() -> None:
    print_row(
        "Site", "Players", "Requests", "Errors", "Median ms", "p95 ms", "MB", "Restart s", "Audit"
    )
    print_row(*["---"] * 9)
    logs = []
    for players, is_embedded in CROWDS:
        with throwaway(is_embedded=is_embedded) as site:
            inside(site, "crowd", f"found_the_gangs({players})")
            logs.append(measure(site, is_embedded))
    print_row("\nThe first crowd's requests", "Count", "Quickest tenth, ms", "Median ms")
    for kind, entries in groupby(sorted(logs[0], key=itemgetter(2)), itemgetter(2)):
        times = sorted(entry[0] for entry in entries)
        print_row(kind, len(times), f"{times[len(times) // 10]:.0f}", f"{median(times):.0f}")


def measure(site: Site, is_embedded: bool) -> list[tuple[float, int, str]]:
    known = json.loads(Path(site.options["env"]["AFTERMATH_DATA"], "phones.json").read_text())
    with serving(site, is_embedded) as (port, pid, _):
        log = _play(port, known)
        memory = megabytes(pid)
    with serving(site, is_embedded) as (*_, restart):
        pass
    times, statuses, _ = zip(*log, strict=True)
    counts = (len(known) - 1, len(times), sum(status >= 400 for status in statuses))
    figures = (f"{n:.0f}" for n in (median(times), p95(times), memory))
    name = "Embedded" if is_embedded else "PostgreSQL, 2 web processes"
    print_row(name, *counts, *figures, f"{restart:.1f}", site.run("audit").strip())
    return log


def found_the_gangs(players: int) -> None:
    club, known = BigClub(players), []
    for user, crew in [(club.arbitrator.user, ""), *((g.owner, str(g.pk)) for g in club.gangs)]:
        client = Client()
        client.force_login(user)
        session, token = client.cookies["sessionid"].value, tokens.issue(user, "Benchmark")
        home = club.campaign.get_absolute_url()
        known.append(
            {"session": session, "token": token, "crew": crew, "home": home, "seed": user.pk}
        )
    (settings.DATA_DIR / "phones.json").write_text(json.dumps(known))


def _play(port: int, known: list[dict[str, str]]) -> list[tuple[float, int, str]]:
    arbitrator, *players = (Phone(port, each, monotonic() + SECONDS) for each in known)
    with ThreadPoolExecutor(len(known)) as threads:
        running = [threads.submit(arbitrator.arbitrate)]
        for n, player in enumerate(players):
            running.append(threads.submit(player.play, players[n ^ 1], reports=n % 2 == 0))
    for each in running:
        with suppress(TimeIsUp):
            each.result()
    return [entry for phone in (arbitrator, *players) for entry in phone.log]
