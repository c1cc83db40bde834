from threading import Event

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.transfer.exports import writing
from tests.club import Club
from tests.files import MESSY_WORKBOOK, as_xlsx


def test_a_messy_workbook_becomes_a_gang_in_play(phone, client, live_server):
    club, player = Club(), phone()
    client.force_login(club.join().user)
    cookies = [
        {"name": k, "value": v.value, "url": live_server.url} for k, v in client.cookies.items()
    ]
    player.page.context.add_cookies(cookies)
    player.page.goto(f"{club.campaign.get_absolute_url()}found/")
    player.follow("Import a roster")
    upload = {"name": "gang.xlsx", "mimeType": "", "buffer": as_xlsx(MESSY_WORKBOOK)}
    player.field("A file").set_input_files(upload)
    player.press("Preview")
    player.sees("Not read: column E (Paid)")
    assert not club.campaign.crews.exists()

    player.field("E: Paid").select_option(label="Cost of one")
    player.sees("240")
    player.main.get_by_text("Not read: column E").wait_for(state="detached")
    player.press("Import this gang")
    player.press("Skip this step")
    while player.main.get_by_role("button", name="Finish").count() == 0:
        player.send(
            player.main.get_by_role("button", name="Roll all")
            .or_(player.main.get_by_role("button", name="Roll for me"))
            .first
        )
    player.press("Finish")

    player.sees("Wick 2")
    gang = club.campaign.crews.get(name="The Tallow Queens")
    assert (gang.totals["rating"], gang.totals["credits"], gang.entries.count()) == (240, 40, 1)
    assert club.report(gang, club.found("Vipers"), winner=gang).sides.count() == 2


def upload(person, club, text, encoding="utf-8"):
    person.page.goto(f"{club.campaign.get_absolute_url()}found/")
    person.follow("Import a roster")
    file = {"name": "gang.csv", "mimeType": "", "buffer": text.encode(encoding)}
    person.field("A file").set_input_files(file)
    person.press("Preview")


def test_a_player_says_what_is_unclear_and_leaves_a_row_out(phone, transactional_db):
    club, player = Club(), phone()
    player.sign_in(club.join().user)
    rows = ["Gang;Name;Sort;Cost", "Осы;Иван;Gang Queen;190", "Осы;Маша;Gang Sister;много"]
    upload(player, club, "\n".join([*rows, "Rats;Fir;Ganger;40\n"]), "cp1251")

    player.send(player.main.get_by_role("radio", name="Осы, Иван"))
    player.send(player.main.get_by_role("radio", name="Осы", exact=True))
    player.sees("Row 3, column D (Cost)")
    player.send(player.main.get_by_role("checkbox", name="Row 3"))
    expect(player.field("Gang list")).to_have_value("Another gang list")
    player.field("C: Sort").select_option(label="Type or profile")

    expect(player.field("Gang list")).to_have_value("House Escher")
    player.press("Import this gang")
    player.sees("Иван")
    gang = club.campaign.crews.get()
    assert (gang.name, gang.faction) == ("Осы", "House Escher")


def test_the_arbitrator_takes_every_gang_of_a_file(phone, transactional_db):
    club, arbitrator = Club(), phone()
    arbitrator.sign_in(club.arbitrator.user)
    upload(arbitrator, club, "Gang,Player,Name,Cost\nMoths,Sam,Ash,90\nRats,Kit,Fir,80\n")

    arbitrator.send(arbitrator.main.get_by_role("checkbox", name="Import every gang"))
    arbitrator.press("Import all 2")

    arbitrator.sees("Finish founding Moths")
    assert set(club.campaign.crews.values_list("name", "guest_name")) == {
        ("Moths", "Sam"),
        ("Rats", "Kit"),
    }


def test_an_export_shows_that_it_is_being_prepared_until_it_comes(phone, club, monkeypatch):
    export, may_come, player = writing.export_campaign, Event(), phone()
    monkeypatch.setattr(writing, "export_campaign", lambda c: may_come.wait(20) and export(c))
    player.sign_in(club.arbitrator.user)
    player.page.goto(reverse("downloads", args=[club.campaign.pk]))

    with player.page.expect_download() as download:
        player.main.get_by_role("link", name="Download the campaign").click(no_wait_after=True)
        player.sees("Preparing your file")
        may_come.set()

    expect(player.page.locator("#preparing")).to_be_hidden()
    assert download.value.suggested_filename.endswith(".json")
