"""The builder on a small phone, from a visitor's first tap to the printer."""

import re

from playwright.sync_api import expect

from accounts.models import User
from rosters.audit import differences
from tests.club import Club
from tests.factories import UserFactory
from tests.own_crews import own_gang

PHONE = {"width": 360, "height": 740}
COUNT_TAPS = """addEventListener("click", () => {
    sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
}, true);"""
CLIPPED = """() => [...document.querySelectorAll(".cut-out")]
    .filter((card) => card.scrollHeight > card.clientHeight + 1).length"""


def build_eight(builder):
    """A Queen (200), a Matriarch (145), four Sisters (60 each) and two Little Sisters (35 each)."""
    builder.hire("Escher Gang Queen", "Vesna")
    builder.press("Dodge")
    builder.buy("Laspistol", "Chainsword", "Mesh armour")
    builder.hire("Escher Gang Matriarch")
    builder.press("Catfall")
    builder.buy("Needle rifle")
    builder.hire("Escher Gang Sister")
    builder.press("Scout")
    builder.buy("Lasgun", "Fighting knife")
    for _ in range(3):
        builder.press("Duplicate")
    builder.hire("Escher Little Sister")
    builder.buy("Autopistol")
    builder.press("Duplicate")


def test_a_visitor_builds_a_gang_keeps_it_enters_it_and_prints_it(phone, transactional_db):
    club, ana = Club(), phone(viewport=PHONE)
    ana.page.add_init_script(COUNT_TAPS)
    ana.go_home()
    ana.follow("Try the builder")
    ana.field("Gang name").fill("Moths")
    ana.field("Gang list").select_option("House Escher")
    ana.press("Start recruiting")
    answers = []
    ana.page.on("response", lambda response: answers.append(response))

    build_eight(ana)

    ana.sees("345 credits")
    sizes = [len(each.body()) for each in answers if "hx-request" in each.request.headers]
    assert ana.page.evaluate("Number(sessionStorage.taps)") <= 40
    assert max(sizes) <= 15_000
    ana.press("Done with this step")
    ana.sign_up("ana")
    ana.press("Keep it")
    ana.press("Done with this step")
    ana.press("Finish")
    ana.sees("Vesna")
    ana.main.get_by_role("button", name="Parry").click()
    expect(ana.page.get_by_text("Better save in a fight")).to_be_visible()

    user = User.objects.get(username="ana")
    club.campaign.members.create(user=user, role="player")
    ana.follow("Enter")
    ana.field("Dome Wars").check()
    ana.press("Continue")
    ana.sees("It is worth the same there: 655")
    ana.press("Enter it")
    ana.roll(1, 1, 1, 3, 6, 6)
    ana.roll(3, 5)
    ana.press("Finish")
    gang = club.campaign.crews.get()
    assert (gang.totals["rating"], gang.fighters.count(), differences(gang)) == (655, 8, [])

    ana.follow("Print")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", ana.page.pdf(format=paper))) == 1
    ana.follow("Cards")
    expect(ana.main.locator(".cut-out").first).to_contain_text("Chainsword")
    ana.page.emulate_media(media="print")
    assert ana.page.evaluate(CLIPPED) == 0


def test_a_name_that_was_typed_for_one_fighter_never_shows_on_another(phone, transactional_db):
    moths, ana = own_gang(UserFactory()), phone(viewport=PHONE)
    ana.sign_in(moths.owner)
    ana.page.goto(moths.get_absolute_url())
    ana.press("Change it")
    ana.field("Name").first.fill("Half a na")

    ana.main.get_by_role("navigation", name="Who").get_by_role("link", name="Ona").click()
    expect(ana.field("Name").first).to_have_value("Ona")
    ana.page.reload()

    expect(ana.field("Name").first).to_have_value("Ona")


def test_a_legacy_opens_another_list_without_a_large_reply(phone, transactional_db):
    ana, replies = phone(viewport=PHONE), []
    ana.go_home()
    ana.follow("Try the builder")
    ana.field("Gang name").fill("Hounds")
    ana.field("Gang list").select_option("Venators")
    ana.press("Start recruiting")
    ana.press("Continue")
    ana.page.on("response", lambda reply: reply.request.method == "POST" and replies.append(reply))

    ana.hire("House Hunt Leader (profile 1)")
    ana.press("House Escher Legacy")
    ana.buy("Needle rifle")

    ana.sees("✓ Needle rifle")
    assert max(len(reply.body()) for reply in replies) <= 15_000
