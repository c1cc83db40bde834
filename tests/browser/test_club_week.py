from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from campaigns.models import Campaign
from rosters import ledger
from tests.files import as_xlsx
from tests.moving_club import GANGS, TABLE, WORKBOOK
from tests.twins import rosters


def move_in(arbitrator):
    arbitrator.go_home()
    arbitrator.sign_up("morgan")
    arbitrator.follow("Start a campaign")
    arbitrator.follow("Move it in")
    arbitrator.field("Campaign name").fill("Dome Wars")
    arbitrator.field("Necromunda").check()
    arbitrator.field("The cycle that you are in now").fill("3")
    workbook = {"name": "Club.xlsx", "mimeType": "", "buffer": as_xlsx(WORKBOOK)}
    arbitrator.field("Your workbook, or a file for each roster").set_input_files(workbook)
    arbitrator.press("Preview")
    arbitrator.sees("from 4 results")
    assert not Campaign.objects.exists()

    results = arbitrator.field("Past results")
    typed = results.input_value()
    results.fill(f"{typed}\nVipres beat Rats")
    arbitrator.press("Move in")
    arbitrator.sees("Line 5: “Vipres”")
    results.fill(typed)
    arbitrator.press("Preview again")
    arbitrator.press("Move in")
    return arbitrator.field("Link for players").input_value()


def test_a_club_moves_in_holds_a_night_and_trades(transactional_db, phone):
    arbitrator, ana = phone(), phone()
    link = move_in(arbitrator)
    campaign = Campaign.objects.get()

    assert {row[0]: (*row[2:6], row[7], row[9]) for row in arbitrator.standings()} == TABLE
    for gang in campaign.crews.all():
        models = [[model.name, model.count("xp")] for model in ledger.current(gang).roster]
        assert models == [[row[0], row[3]] for row in GANGS[gang.name]]

    ana.page.goto(link)
    ana.sees("Which of these gangs is yours?")
    ana.main.get_by_role("radio", name="Vipers").check()
    ana.choose_a_name("ana")
    ana.press("Join")
    arbitrator.page.goto(campaign.get_absolute_url())
    arbitrator.follow("Arbitrator’s desk")
    arbitrator.main.get_by_text("Club nights, trades and more").click()
    arbitrator.follow("Club nights")
    arbitrator.follow("Arrange club nights")
    arbitrator.field("When").fill(f"{timezone.now() + timedelta(days=1):%Y-%m-%dT19:00}")
    arbitrator.press("Arrange it")
    ana.go_home()
    ana.press("I’m coming")
    arbitrator.page.reload()
    for gang, answer in (("Slag Kings", "Here"), ("Gutter Choir", "Here"), ("Rats", "Away")):
        arbitrator.press(answer, arbitrator.main.get_by_role("listitem").filter(has_text=gang))
    arbitrator.press("Pair the 3 who are coming, with a bye")

    # Of those three, only these two have yet to meet.
    table = arbitrator.main.locator(".tables li").first
    expect(table).to_contain_text("Vipers")
    expect(table).to_contain_text("Gutter Choir")
    arbitrator.sees("Sitting out: Slag Kings")

    before = rosters(campaign)
    ana.page.goto(campaign.crews.get(name="Vipers").get_absolute_url())
    ana.follow("Trade")
    ana.field("Trades with").select_option(label="Gutter Choir")
    ana.main.get_by_role("button", name="Continue").click()
    ana.field("Flamer (worth 70)").check()
    price = ana.field("Credits", ana.main.get_by_role("region", name="Gutter Choir give"))
    price.fill("141")
    ana.press("Offer it")
    ana.sees("Gutter Choir cannot pay 141 credits: they have 140")
    price.fill("60")
    ana.press("Offer it")
    arbitrator.go_home()
    arbitrator.follow("Answer the trade")
    arbitrator.press("Accept")

    choir = rosters(campaign)["Gutter Choir"]
    assert (choir.count("credits"), [item.value for item in choir.stash]) == (80, [70])
    arbitrator.follow("Void the trade")
    arbitrator.field("Reason").fill("Misheard")
    arbitrator.press("Preview")
    arbitrator.press("Void it")
    arbitrator.sees("Void")
    assert rosters(campaign) == before
