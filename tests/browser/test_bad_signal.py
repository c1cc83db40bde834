import pytest
from playwright.sync_api import expect

from tests.club import Club
from tests.config.site import wait_until

KEPT = (
    """async () => (await (await caches.open("pages")).keys()).map(r => new URL(r.url).pathname)"""
)


@pytest.fixture
def club(transactional_db):
    return Club("Vipers", "Harpies")


@pytest.fixture
def player(club, phone):
    player = phone(service_workers="allow")
    player.sign_in(club.gangs[0].owner)
    wait_until(lambda: player.page.evaluate("navigator.serviceWorker.controller !== null"))
    return player


def wait_until_kept(player, path):
    wait_until(lambda: path in player.page.evaluate(KEPT))
    wait_until(lambda: player.page.evaluate("localStorage.getItem('version /offline/')"))
    wait_until(lambda: player.page.evaluate("caches.match('/offline/').then(Boolean)"))


def test_a_roster_and_the_rules_stay_readable_until_signing_out(club, player):
    roster, context = club.gangs[0].get_absolute_url(), player.page.context
    browser = context.new_cdp_session(player.page)
    faults = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    player.follow("Dome Wars")
    wait_until_kept(player, roster)
    player.follow("Rules")
    wait_until_kept(player, f"{club.campaign.get_absolute_url()}rules/")

    context.set_offline(True)
    player.page.reload()
    player.sees("This is the page as it was")
    player.sees("Lasting Injury")
    player.go_home()
    player.sees("That page needs signal")
    player.follow("Vipers")
    player.sees("Matriarch")
    expect(player.page.locator(".masthead")).to_have_css("background-color", "rgb(20, 19, 15)")

    context.set_offline(False)
    player.page.goto("/account/logout/")
    player.press("Sign out")
    wait_until(lambda: player.page.evaluate(KEPT) == [])
    wait_until(lambda: player.page.evaluate("localStorage.getItem('version /offline/')"))
    context.set_offline(True)
    player.page.goto(roster)
    player.sees("That page needs signal")
    assert "Vipers" not in player.page.content()


def test_an_answer_waits_for_signal_and_is_taken_once(club, player):
    vipers, harpies = club.gangs
    sequence = club.confirm(club.report(vipers, harpies, winner=vipers), vipers)
    url, context = sequence.get_absolute_url(), player.page.context
    takedowns = player.row("Kid").locator(".field", has_text="Enemies taken out")
    player.page.goto(url)
    wait_until_kept(player, url)

    context.set_offline(True)
    takedowns.get_by_text("+").click()
    player.page.reload()
    expect(takedowns.locator("input")).to_have_value("1")
    player.main.get_by_role("button", name="Continue").click()
    player.sees("waiting for signal")
    player.page.reload()
    player.sees("waiting for signal")

    context.set_offline(False)
    player.sees("Credits earned")
    expect(player.main.get_by_text("waiting for signal")).to_be_hidden()
    sequence.refresh_from_db()
    assert sequence.version == 1

    # This time the server gets the roll, and it is the reply that is lost.
    player.page.route(f"**{url}", lambda route: (route.fetch(), route.abort()), times=1)
    player.main.get_by_role("button", name="Roll for me").click()
    player.sees("waiting for signal")
    player.sees("Check and finish")
    sequence.refresh_from_db()
    assert (sequence.version, len(sequence.rolls)) == (2, 1)

    context.set_offline(True)
    player.main.get_by_role("button", name="Finish", exact=True).click()
    player.sees("waiting for signal")
    context.set_offline(False)
    player.sees("The report for")
    assert club.model(vipers, "Kid").count("xp") > club.model(harpies, "Kid").count("xp")


def test_a_hidden_tab_does_not_poll(club, player):
    polls = []
    player.page.clock.install()
    player.page.goto(club.report(*club.gangs).get_absolute_url())
    player.page.on("request", lambda request: "seen=" in request.url and polls.append(request))
    hide = (
        "hidden => Object.defineProperty(document, 'hidden', {value: hidden, configurable: true})"
    )

    player.page.evaluate(hide, True)
    polls.clear()
    player.page.clock.run_for(30_000)
    player.page.evaluate(hide, False)
    assert polls == []

    with player.page.expect_response(lambda response: "seen=" in response.url) as poll:
        player.page.clock.run_for(3000)
    assert poll.value.status == 204
