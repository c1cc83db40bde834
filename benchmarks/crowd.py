"""Fifty players at once over loopback, and what the embedded server takes to run and restart."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from html import unescape
from http.client import HTTPConnection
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

PLAYERS, SECONDS, THINKING = 50, 60, (1, 5)
CSRF = "c" * 32


class TimeIsUp(Exception):
    pass


class Phone:
    """Thinks before each request. Results go through the API, and all else through the pages."""

    def __init__(self, port: int, known: dict[str, str], ends: float) -> None:
        self.port, self.known, self.ends = port, known, ends
        self.chance = Random(known["seed"])
        self.log: list[tuple[float, int]] = []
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
        self.log.append((1000 * (monotonic() - start), response.status))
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
    print_row("Site", "Requests", "Errors", "Median ms", "p95 ms", "MB", "Restart s", "Audit")
    print_row(*["---"] * 8)
    for name, is_embedded in (("Embedded", True), ("PostgreSQL, 2 web processes", False)):
        with throwaway(is_embedded=is_embedded) as site:
            inside(site, "crowd", "found_the_gangs()")
            known = Path(site.options["env"]["AFTERMATH_DATA"], "phones.json").read_text()
            with serving(site, is_embedded) as (port, pid, _):
                times, statuses = zip(*_play(port, json.loads(known)), strict=True)
                memory = megabytes(pid)
            with serving(site, is_embedded) as (*_, restart):
                pass
            errors = sum(status >= 400 for status in statuses)
            figures = (f"{n:.0f}" for n in (median(times), p95(times), memory))
            audit = site.run("audit").strip()
            print_row(name, len(times), errors, *figures, f"{restart:.1f}", audit)


def found_the_gangs() -> None:
    club, known = BigClub(PLAYERS), []
    for user, crew in [(club.arbitrator.user, ""), *((g.owner, str(g.pk)) for g in club.gangs)]:
        client = Client()
        client.force_login(user)
        session, token = client.cookies["sessionid"].value, tokens.issue(user, "Benchmark")
        home = club.campaign.get_absolute_url()
        known.append(
            {"session": session, "token": token, "crew": crew, "home": home, "seed": user.pk}
        )
    (settings.DATA_DIR / "phones.json").write_text(json.dumps(known))


def _play(port: int, known: list[dict[str, str]]) -> list[tuple[float, int]]:
    arbitrator, *players = (Phone(port, each, monotonic() + SECONDS) for each in known)
    with ThreadPoolExecutor(len(known)) as threads:
        running = [threads.submit(arbitrator.arbitrate)]
        for n, player in enumerate(players):
            running.append(threads.submit(player.play, players[n ^ 1], reports=n % 2 == 0))
    for each in running:
        with suppress(TimeIsUp):
            each.result()
    return [entry for phone in (arbitrator, *players) for entry in phone.log]
