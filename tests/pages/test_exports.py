import csv
import io
import re
from dataclasses import replace
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.club.setup.services import Settings, create_campaign
from campaigns.models import Campaign
from campaigns.transfer.printing import asking
from campaigns.transfer.printing.slips import slip_for
from campaigns.transfer.spreadsheets.cells import as_csv
from rules.engine.crew import Item
from rules.games import all_games
from tests.api.caller import Caller
from tests.club import Club
from tests.factories import UserFactory


def rows_of(response, **dialect):
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")), **dialect))


def test_a_download_imports_by_page_and_by_api(club, visit):
    saved = visit(club.gangs[0].owner).get(reverse("export_campaign", args=[club.campaign.pk]))
    client, url = visit(user := UserFactory()), reverse("import_campaign")

    cut = client.post(url, {"file": SimpleUploadedFile("a.json", saved.content[:99]), "name": "B"})
    whole = client.post(url, {"file": SimpleUploadedFile("a.json", saved.content)}, follow=True)
    sent = Caller(user).post("campaigns/import/?name=Rerun", saved.content)

    assert re.search(r'filename="dome-wars-[-\d]{10}\.json"', saved["Content-Disposition"])
    assert (cut.status_code, "cut off" in cut.text, 'value="B"' in cut.text) == (400, True, True)
    assert (
        Campaign.objects.get(creator=user, name="Dome Wars").crews.first().claim_code in whole.text
    )
    assert (sent["name"], sent["role"]) == ("Rerun", "arbitrator")


def test_text_is_never_a_formula_and_a_negative_number_stays_one():
    row = ["=1+1", "+1", "-1", "@A1", " \t=A1", "a;=A1", "Rat-catcher", -5, 0, None]

    assert as_csv([row]).decode("utf-8-sig") == (
        "'=1+1,'+1,'-1,'@A1,' \t=A1,a;'=A1,Rat-catcher,-5,0,\r\n"
    )


def test_a_public_campaign_is_open_to_a_spreadsheet(db, visit):
    club = Club("Vipères, Ltd", "=Harpies", is_public=True)
    club.fight(*club.gangs, stake=club.unclaimed())
    names = ("standings", "standings_csv", "battles_csv", "rosters_csv")
    page, standings, battles, rosters = (reverse(n, args=[club.campaign.pk]) for n in names)
    get = visit(None).get

    assert f'value="http://testserver{standings}"' in get(page).text
    assert [(row["Place"], row["Gang"], row["Won"]) for row in rows_of(get(standings))] == [
        ("1", "Vipères, Ltd", "1"),
        ("2", "'=Harpies", "0"),
    ]
    won, lost = rows_of(get(battles, {"separator": "semicolon"}), delimiter=";")
    assert (won["Result"], won["Territory at stake"]) == ("won", "Old Ruins")
    assert (lost["Result"], lost["Against"]) == ("lost", "Vipères, Ltd")
    models = rows_of(get(rosters))
    assert [row["Name"] for row in models] == ["Queen", "Matriarch", "Sister", "Kid"] * 2
    assert (models[0]["Value"], models[0]["M"][-1]) == ("135", '"')


def test_each_equipment_set_has_a_card_of_its_own():
    game = all_games()["necromunda"]
    gang = asking.stand_in(game.key, game.shipped)
    model, sets = gang.roster[0], {"Axe": ("A",), "Gun": ("B",), "Mesh": ()}
    gear = {n: Item(id=n, name=n, value=5, holder=model.id, sets=s) for n, s in sets.items()}

    cards = game.card(model, replace(gang, items=gear), game.rulebook()).by_set()

    assert [[(p.title, p.listed) for p in card.panels if p.is_set] for card in cards] == [
        [("Set A", "Axe, Mesh")],
        [("Set B", "Gun, Mesh")],
    ]


@pytest.mark.parametrize("key", all_games())
def test_a_blank_slip_asks_what_the_wizard_does_and_names_nobody(db, visit, key):
    game, user = all_games()[key], UserFactory()
    campaign = create_campaign(user, game, Settings("League")).campaign
    crew = asking.stand_in(key, game.shipped)

    text = unescape(visit(user).get(reverse("blank_slip", args=[campaign.pk])).text)

    asked = [f for row in next(asking.grids(game, game.rulebook(), crew)).rows for f in row.inputs]
    assert asked
    assert [f.label for f in asked if f.kind != "pick" and f.label not in text] == []
    assert [each.name for each in (crew, *crew.roster) if f">{each.name}<" in text] == []


def test_a_slip_covers_every_scenario_that_could_be_agreed():
    game = all_games()["fallout-factions"]

    slip = slip_for(game, game.rulebook(), None)

    assert [question.label for question in slip.terms] == ["Location", "Story Outcomes", "Attacker"]
    assert len(slip.groups["Ambush"]) == 2
    assert slip.columns == ["Played", "Incapacitated", "Sat out"]


def test_a_gangs_own_sheets_name_its_models(club, visit):
    client, gang = visit(club.arbitrator.user), club.gangs[0]

    for name in ("print_roster", "print_cards", "print_slip"):
        text = client.get(reverse(name, args=[gang.pk])).text
        assert all(f">{model}" in text for model in ("Queen", "Matriarch", "Sister", "Kid"))
