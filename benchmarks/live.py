"""Twenty-five live battles at once on the embedded server, each on two phones."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic, sleep, time_ns
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from django.conf import settings
from django.test import Client

from benchmarks.campaign import BigClub
from benchmarks.sites import inside, megabytes, p95, print_row, serving, throwaway
from campaigns.play.live import recording, selectors, starting

BATTLES, SECONDS, EARLIER_TAPS, SECONDS_A_TAP = 25, 60, 100, 10
CSRF = "c" * 32


def main() -> None:
    with throwaway(is_embedded=True) as site:
        inside(site, "live", "lay_the_tables()")
        known = json.loads(Path(site.options["env"]["AFTERMATH_DATA"], "phones.json").read_text())
        with serving(site, True) as (port, pid, _), ThreadPoolExecutor(len(known)) as threads:
            log = [each for own in threads.map(lambda k: _play(port, k), known) for each in own]
            memory = megabytes(pid)
        print_row("Request", "Count", "Errors", "Median ms", "p95 ms")
        print_row(*["---"] * 5)
        for name in ("A tap", "A poll with news", "A poll with none", ""):
            times, errors = zip(*((ms, bad) for kind, ms, bad in log if name in kind), strict=True)
            print_row(
                name or "All", len(times), sum(errors), f"{median(times):.0f}", f"{p95(times):.0f}"
            )
        print(f"\n{memory:.0f} MB. Audit: {site.run('audit').strip()}")


def _tap(chance: Random, models: list[str]) -> dict[str, Any]:
    said = {"target": chance.choice(models), "key": "Suppressed", "value": chance.randint(0, 1)}
    return {"id": str(uuid4()), "kind": "mark", "clock": time_ns() // 10**6, **said}


def lay_the_tables() -> None:
    club, known, chance = BigClub(2 * BATTLES), [], Random(1)
    for pair in zip(club.gangs[::2], club.gangs[1::2], strict=True):
        fielded = {str(gang.pk): [m.id for m in club.roster(gang).roster] for gang in pair}
        live = starting.start(club.arbitrator, starting.Meeting(pair, fielded=fielded))
        models = list(selectors.log_of(live).state.models)
        recording.record(club.arbitrator, live, [_tap(chance, models) for _ in range(EARLIER_TAPS)])
        for gang in pair:
            client = Client()
            client.force_login(gang.owner)
            session = client.cookies["sessionid"].value
            known.append(
                {
                    "session": session,
                    "url": live.get_absolute_url(),
                    "models": models,
                    "seed": len(known),
                }
            )
    (settings.DATA_DIR / "phones.json").write_text(json.dumps(known))


def _play(port: int, known: dict[str, Any]) -> list[tuple[str, float, bool]]:
    """As the page does: one request a second, which carries a tap if there is one."""
    chance, log, version = Random(known["seed"]), [], 1
    headers = {"Cookie": f"sessionid={known['session']}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
    headers |= {"Content-Type": "application/x-www-form-urlencoded", "Accept-Encoding": "identity"}
    first = monotonic() + chance.random()
    for second in range(SECONDS):
        sleep(max(0, first + second - monotonic()))
        taps, start = chance.random() < 1 / SECONDS_A_TAP, monotonic()
        with closing(HTTPConnection("127.0.0.1", port)) as server:
            if taps:
                body = urlencode({"events": json.dumps([_tap(chance, known["models"])])})
                server.request("POST", f"{known['url']}events/", body, headers)
            else:
                server.request("GET", f"{known['url']}standing/?seen={version}", None, headers)
            response = server.getresponse()
            text = response.read()
        news = json.loads(text) if response.status == 200 else {}
        version = news["standing"]["version"] if news else version
        kind = "A tap" if taps else f"A poll with {'news' if news else 'none'}"
        is_bad = response.status not in (200, 204) or bool(news.get("refused"))
        log.append((kind, 1000 * (monotonic() - start), is_bad))
    return log
