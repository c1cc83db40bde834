"""A battle on two phones, from the QR code to its approval. Figures are from the rules."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.test_bad_signal import wait_until_kept
from tests.club import LINE_UP, Club
from tests.config.site import wait_until
from tests.live import Live

pytestmark = pytest.mark.usefixtures("transactional_db")


def tap(player, name, within=None):
    """Something that the phone shows at once, and sends when it can."""
    (within or player.main).get_by_role("button", name=name, exact=True).filter(
        visible=True
    ).click()


def card(player, name):
    return player.main.get_by_role("article", name=name, exact=True)


def blow(player, kind, by, target):
    """Three taps. Each fighter is given as their crew and their name."""
    tap(player, kind, player.main.locator(".thumb"))
    for crew, name in (by, target):
        tap(player, name, player.page.get_by_role("dialog").get_by_role("region", name=crew))


def at_the_table(phone, club, live, **options):
    players = [phone(**options) for _ in live.crews]
    for player, crew in zip(players, live.crews, strict=True):
        player.sign_in(crew.owner)
        player.follow("Go to the table")
        player.sees("Round 1")
    return players


def xp_of(club, gang):
    return [club.xp(gang, name) for name in LINE_UP]


def test_two_phones_play_through_lost_signal_to_the_right_xp(phone):
    club = Club("Vipers", "Harpies")
    vipers, harpies = club.gangs
    before = [xp_of(club, gang) for gang in club.gangs]
    ana, bo, arbitrator = phone(), phone(service_workers="allow"), phone()
    for player, user in (
        (ana, vipers.owner),
        (bo, harpies.owner),
        (arbitrator, club.arbitrator.user),
    ):
        player.sign_in(user)
    wait_until(lambda: bo.page.evaluate("navigator.serviceWorker.controller !== null"))

    ana.follow("Dome Wars")
    ana.follow("Play a battle live")
    ana.sees("Show this across the table")
    bo.page.goto(f"{reverse('start_live', args=[club.campaign.pk])}?opponent={vipers.pk}")
    bo.field("Territory at stake").select_option(label="Nothing")
    bo.press("Start")
    ana.sees("Who plays for Vipers?")
    ana.main.get_by_role("checkbox", name="Kid").uncheck()
    ana.press("Ready")
    ana.sees("Picks stay hidden")
    bo.press("Ready")
    ana.sees("3 of 3 standing")
    live = club.campaign.live_battles.get()
    arbitrator.page.goto(live.get_absolute_url())

    blow(ana, "Seriously Injured", ("Vipers", "Sister"), ("Harpies", "Kid"))
    bo.sees("Sister (Vipers) left Kid Seriously Injured")
    wait_until_kept(bo, live.get_absolute_url())
    bo.page.context.set_offline(True)
    for player in (ana, bo):
        tap(player, "Next round")
        blow(player, "Out of Action", ("Vipers", "Sister"), ("Harpies", "Matriarch"))
    blow(bo, "Out of Action", ("Harpies", "Queen"), ("Vipers", "Queen"))
    tap(bo, "Undo")
    tap(bo, "Objective", card(bo, "Queen (Harpies)"))
    bo.page.reload()
    bo.sees("No signal: 5 to send")
    expect(card(bo, "Matriarch (Harpies)")).to_have_class("card out away")
    bo.page.context.set_offline(False)
    ana.sees("Queen (Harpies): Objective")
    bo.sees("Bottle check in the End phase of round 2")

    tap(bo, "Roll now")
    dice = bo.page.get_by_role("dialog").get_by_role("radiogroup")
    for row, face in enumerate("34"):
        dice.nth(row).get_by_role("radio", name=face, exact=True).click()
    tap(arbitrator, "Log")
    arbitrator.sees("rolled 3, 4 (typed): Grievous Wound")
    expect(arbitrator.main.get_by_text("left Matriarch (Harpies) Out of Action")).to_have_count(1)

    ana.follow("Finish")
    ana.press("Vipers won")
    ana.press("Roll for me")
    ana.press("Finish")
    bo.sees("Confirm")
    bo.press("Confirm")
    bo.sees("Do they pull through?")
    bo.roll(6)
    bo.press("Roll for me")
    bo.press("Finish")
    arbitrator.page.reload()
    arbitrator.press("Approve")

    # The Sister: 1 for fighting, 1 for the Kid, and 2 + 1 for a Champion. One objective is 1.
    gained = [
        [now - was for now, was in zip(xp_of(club, gang), earlier, strict=True)]
        for gang, earlier in zip(club.gangs, before, strict=True)
    ]
    assert gained == [[1, 1, 5, 0], [2, 1, 1, 1]]
    assert "In Recovery" in club.marks(harpies, "Matriarch")
    assert club.campaign.battles.get().status == "approved"


def test_with_no_casualty_a_player_is_done_in_five_taps(phone):
    club = Club("Vipers", "Harpies")
    ana, bo = at_the_table(phone, club, Live(club, *club.gangs))

    ana.follow("Finish")
    for button in ("Vipers won", "Roll for me", "Finish"):
        ana.press(button)
    bo.sees("Confirm")
    for button in ("Confirm", "Roll for me", "Finish"):
        bo.press(button)

    assert club.campaign.battles.get().status == "submitted"


def test_a_tap_that_arrives_after_the_end_is_shown_as_not_counted(phone):
    club = Club("Vipers", "Harpies")
    live = Live(club, *club.gangs)
    _, bo = at_the_table(phone, club, live)
    bo.page.context.set_offline(True)
    blow(bo, "Out of Action", ("Harpies", "Queen"), ("Vipers", "Kid"))
    live.finish(club.gangs[0])

    bo.page.context.set_offline(False)

    bo.sees("left Kid (Vipers) Out of Action. The battle has ended.")
    tap(bo, "Understood")
    bo.sees("Confirm")
