"""A report can be filed with no pointer, and in few screens."""

import pytest
from playwright.sync_api import expect

from tests.club import Club

MOST_TABS = 60


class Keyboard:
    """Reaches every control with Tab, and keeps the heading of each screen that it comes to."""

    def __init__(self, phone):
        self.phone, self.page, self.press = phone, phone.page, phone.page.keyboard.press
        self.screens = []

    def tab_to(self, control):
        for _ in range(MOST_TABS):
            self.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                expect(control).to_be_in_viewport()
                return
        pytest.fail(f"Tab never reaches {control}")

    def enter(self, role, name):
        self.tab_to(self.phone.main.get_by_role(role, name=name, exact=True))
        self.press("Enter")

    def type(self, control, text):
        self.tab_to(control)
        self.page.keyboard.type(text)

    def arrives_at(self, heading, *, focused=False):
        title = self.page.get_by_role("heading", name=heading, level=1)
        expect(title).to_be_visible()
        if focused:
            expect(title).to_be_focused()
        self.page.wait_for_load_state()
        expect(self.page.locator(".htmx-added")).to_have_count(0)
        self.screens.append(heading)

    def roll(self, *faces):
        """Arrow along each row of faces. Only Enter may send them."""
        for row, face in zip(self.phone.main.get_by_role("radiogroup").all(), faces, strict=True):
            self.type(row.get_by_role("radio").first, " ")
            for _ in range(face - 1):
                self.press("ArrowRight")
        self.press("Enter")


@pytest.mark.parametrize(
    ("fate", "screens"), [("Fought", 4), ("Out of Action", 5), ("Seriously Injured", 6)]
)
def test_a_report_is_filed_by_keyboard_alone(transactional_db, phone, fate, screens):
    club, player = Club("Vipers", "Harpies"), phone()
    (vipers, harpies), keys, is_hurt = club.gangs, Keyboard(player), fate != "Fought"
    club.unclaimed("Old Ruins")
    player.sign_in(vipers.owner)
    player.page.goto(club.campaign.get_absolute_url())

    keys.enter("link", "Report a battle")
    keys.arrives_at("Report a battle")
    keys.type(player.field("Won"), " ")
    keys.type(player.field("Territory at stake"), "Old")
    keys.enter("button", "Report it")

    keys.arrives_at("Who fought")
    keys.type(player.field("Enemies taken out", player.row("Queen")), "1")
    keys.type(player.field("How it went", player.row("Kid")), fate[:3])
    keys.enter("button", "Continue")

    if fate == "Seriously Injured":
        keys.arrives_at("Do they pull through?", focused=True)
        keys.roll(1)
    if is_hurt:
        keys.arrives_at("Lasting Injuries", focused=True)
        keys.roll(5, 2)
    keys.arrives_at("Credits earned", focused=True)
    keys.roll(3, 2)
    keys.arrives_at("Check and finish", focused=True)
    keys.enter("button", "Finish")

    player.sees("The report for")
    assert len(keys.screens) == screens
    assert not any(roll["by_app"] for roll in vipers.sequences.get(kind="battle").rolls)
    assert club.credits(vipers) == 700 + (3 + 2) * 10
    assert club.xp(vipers, "Queen") == club.xp(harpies, "Queen") + 1 + 2
    assert ("Hand Injury" in club.marks(vipers, "Kid")) == is_hurt
