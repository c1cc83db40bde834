"""What a player waits for in Chromium, on slow 4G with the processor slowed four times."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from django.conf import settings
from django.test import Client
from django.urls import reverse
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.campaign import BigClub
from benchmarks.sites import inside, print_row, serving, throwaway
from campaigns.play.battles import services as battles

REPEATS = 7
# Lighthouse's figures: 150 ms there and back, 1.6 Mbit/s down and 750 kbit/s up.
SLOW_4G = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
WATCH = """
window.felt = { painted: 0, shifted: 0, answered: 0 };
const watch = (type, note) => {
  const observer = new PerformanceObserver((list) => list.getEntries().forEach(note));
  observer.observe({ type, buffered: true });
};
watch("largest-contentful-paint", (paint) => (felt.painted = paint.startTime));
watch("layout-shift", (shift) => (felt.shifted += shift.hadRecentInput ? 0 : shift.value));
addEventListener("click", (tap) => {
  Object.assign(felt, { tapped: tap.timeStamp, answered: 0 });
}, true);
addEventListener("htmx:afterSwap", ({ detail }) => {
  const painted = () => (felt.answered ||= performance.now() - felt.tapped);
  if (detail.requestConfig.verb === "post") requestAnimationFrame(() => setTimeout(painted));
});
"""


def main() -> None:
    print_row("What", "Median ms", "Slowest ms", "Most layout shift")
    print_row(*["---"] * 4)
    with throwaway(is_embedded=True) as site:
        inside(site, "feel", "set_the_scene()")
        known = json.loads(Path(site.options["env"]["AFTERMATH_DATA"], "scene.json").read_text())
        with serving(site, True) as (port, *_):
            measure(f"http://127.0.0.1:{port}", known)


def set_the_scene() -> None:
    club = BigClub(12)
    for battle in club.play_the_season():
        battles.approve(club.arbitrator, battle)
    gang, rival, shopper = club.gangs[:3]
    write_up = club.confirm(club.report(gang, rival, winner=gang), gang)
    rolls = []
    for pair in zip(club.gangs[3:11:2], club.gangs[4:11:2], strict=True):
        battle = club.report(*pair, winner=pair[0])
        rolls += [club.confirm(battle, each) for each in pair]
    for sequence in rolls:
        club.answer(sequence, "record", {})
    trip = club.go_shopping(shopper)
    client = Client()
    client.force_login(club.arbitrator.user)
    known = {
        "session": client.cookies["sessionid"].value,
        "standings": reverse("standings", args=[club.campaign.pk]),
        "write_up": write_up.get_absolute_url(),
        "rolls": [sequence.get_absolute_url() for sequence in rolls],
        "trip": trip.get_absolute_url(),
    }
    (settings.DATA_DIR / "scene.json").write_text(json.dumps(known))


def measure(site: str, known: dict[str, Any]) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        views = []
        for _ in range(REPEATS + 1):
            with _phone(browser, site, known["session"]) as page:
                page.goto(known["standings"], wait_until="networkidle")
                views.append(page.evaluate("[felt.painted, felt.shifted]"))
        _report("First view of the standings", views)
        with _phone(browser, site, known["session"]) as page:
            grids, rolls = [], []
            for _ in range(REPEATS + 1):
                page.goto(f"{known['write_up']}?at=record", wait_until="networkidle")
                grids.append(_tap(page, "Continue"))
            _report("The battle's grid, sent", grids)
            for address in known["rolls"]:
                page.goto(address, wait_until="networkidle")
                rolls.append(_tap(page, "Roll for me"))
            _report("A roll", rolls)
            page.goto(f"{known['trip']}?on=stash", wait_until="networkidle")
            _report("A purchase", [_tap(page, "Buy Stub gun") for _ in range(REPEATS + 1)])
        browser.close()


@contextmanager
def _phone(browser: Browser, site: str, session: str) -> Iterator[Page]:
    """With nothing in its cache."""
    with browser.new_context(base_url=site, viewport={"width": 360, "height": 740}) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        context.add_init_script(WATCH)
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", {"offline": False, **SLOW_4G})
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        yield page


def _tap(page: Page, name: str) -> list[float]:
    """The page is left alone meanwhile, since looking at it would slow it."""
    button = page.locator("main button", has_text=name).first
    button.scroll_into_view_if_needed()
    page.wait_for_timeout(700)
    button.click(no_wait_after=True)
    page.wait_for_timeout(1500)
    answered, shifted = page.evaluate("[felt.answered, felt.shifted]")
    if not answered:
        raise SystemExit(f"{name} was not answered.")
    return [answered, shifted]


def _report(name: str, samples: list[list[float]]) -> None:
    """The first warms the server."""
    times, shifts = zip(*samples[1:], strict=True)
    print_row(name, f"{median(times):.0f}", f"{max(times):.0f}", f"{max(shifts):.3f}")
