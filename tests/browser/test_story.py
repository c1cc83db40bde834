"""A photo, the map and the gazette, through a battle and its voiding."""

from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from campaigns.play.challenges import selectors as challenges
from campaigns.play.map import services as maps
from tests.club import Club
from tests.pictures import BLUE, RED, is_about, sideways

pytestmark = pytest.mark.usefixtures("transactional_db")


def district(player, holding):
    return player.page.locator(f'.map a[data-region="{holding.region.key}"]')


def holder_of(player, holding):
    player.follow("Map")
    return (
        player.main.get_by_role("row")
        .filter(has=player.page.get_by_role("rowheader", name=holding.title))
        .get_by_role("cell")
        .first.inner_text()
    )


def front_page(player):
    player.follow("Now")
    player.follow("The Downhive Dispatch")
    return player.main.inner_text()


def test_a_battle_from_the_map_changes_the_map_and_the_gazette_until_it_is_void(phone):
    club = Club("Vipers", "Harpies")
    first = challenges.next_up(challenges.order_of(club.cycle))
    [second] = [gang for gang in club.gangs if gang != first]
    ana, bo, arbitrator = phone(), phone(), phone()
    for player, user in (
        (ana, first.owner),
        (bo, second.owner),
        (arbitrator, club.arbitrator.user),
    ):
        player.sign_in(user)
        player.page.goto(club.campaign.get_absolute_url())

    ana.follow("Your gang")
    ana.follow("Queen")
    ana.follow("Photo and lore")
    ana.field("Photo").set_input_files(
        {"name": "q.jpg", "mimeType": "image/jpeg", "buffer": sideways()}
    )
    ana.press("Save")
    shown = Image.open(BytesIO(ana.main.locator("img.picture").screenshot()))
    assert is_about(shown.getpixel((100, 40)), RED)
    assert is_about(shown.getpixel((100, shown.height - 40)), BLUE)

    arbitrator.press("Draw them as a map")
    ground = club.campaign.holdings.filter(holder=None).earliest("title")
    ana.page.reload()
    before = holder_of(ana, ground), front_page(ana)
    ana.follow("Map")
    district(ana, ground).click()
    ana.sees("Nobody has held it yet")
    ana.follow("Challenge for this")
    ana.field("Against").select_option(label=second.name)
    ana.press("Challenge them")
    assert holder_of(ana, ground) == "Nobody at stake"
    bo.page.goto(club.campaign.challenges.get().get_absolute_url())
    bo.press("Accept")
    bo.follow("Report")
    bo.field("Lost").check()
    bo.press("Report it")
    battle = club.campaign.battles.get()
    for button in ("Continue", "Roll for me", "Finish"):
        bo.press(button)
    ana.page.goto(battle.get_absolute_url())
    for button in ("Confirm", "Continue", "Roll for me", "Finish"):
        ana.press(button)
    arbitrator.page.goto(battle.get_absolute_url())
    arbitrator.press("Approve")

    assert ground.title.upper() in front_page(ana)
    assert holder_of(ana, ground) == first.name
    ana.main.get_by_role("slider").press("ArrowLeft")
    expect(district(ana, ground)).to_have_class("district")
    ana.main.get_by_role("slider").press("End")
    ana.sees(f"{first.name} took {ground.title}")
    expect(district(ana, ground)).to_contain_class("held")

    arbitrator.page.goto(battle.get_absolute_url())
    arbitrator.follow("Void")
    arbitrator.field("Reason").fill("Wrong table")
    arbitrator.press("Preview")
    arbitrator.press("Void")
    club.campaign.challenges.update(status="withdrawn")

    assert (holder_of(ana, ground), front_page(ana)) == before


def test_a_region_is_dragged_nudged_and_linked(phone):
    club, arbitrator = Club("Vipers", "Harpies"), phone()
    maps.draw(club.arbitrator, 1)
    region = club.campaign.regions.first()
    far = next(r for r in club.campaign.regions.all()[1:] if r.key not in region.neighbours)
    arbitrator.sign_in(club.arbitrator.user)
    arbitrator.page.goto(reverse("edit_map", args=[club.campaign.pk]))
    district(arbitrator, region.holding).click()

    sheet = arbitrator.page.locator(".map")
    arbitrator.page.locator(".handle").drag_to(sheet, target_position={"x": 180, "y": 9})
    arbitrator.main.get_by_role("button", name="Move").press("ArrowRight")
    arbitrator.main.get_by_role("button", name="Link by tapping").click()
    district(arbitrator, far.holding).click()
    arbitrator.field("Name").fill("The Drop")
    arbitrator.press("Save")

    arbitrator.sees("The Drop is saved")
    region = club.campaign.regions.first()
    assert (region.x, region.y) == pytest.approx((510, 25), abs=4)
    assert far.key in region.neighbours
