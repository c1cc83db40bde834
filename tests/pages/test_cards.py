"""Fighter cards, the reference and the open shop, as pages show them."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.club.house_rules.services import change_house_rules
from campaigns.play.battles import services as battles
from campaigns.play.crews import shopping
from rules.engine.refusal import Conflict, Refusal
from tests.campaigns.transfer.imports.test_catalogue import bring_in
from tests.campaigns.transfer.imports.test_rosters import a_league, field
from tests.club import Club
from tests.own_crews import hire


def test_a_roster_of_fifteen_armed_fighters_is_light(db, visit):
    league = a_league("necromunda")
    kit = "Autogun; Stiletto knife; Mesh armour; Frag grenades"
    rows = "".join(f"Sister {n},Gang Sister,155,{kit}\n" for n in range(14))
    gang = field(league, f"Name,Type,Cost,Gear\nAsh,Gang Queen,135,\n{rows}", "Moths")
    client = visit(league.arbitrator.user)

    with CaptureQueriesContext(connection) as queries:
        page = client.get(gang.get_absolute_url())

    assert page.text.count("Rapid Fire (1)") >= 14
    assert len(queries) <= 12
    assert len(page.content) <= 60_000


def test_namesakes_are_told_apart(club):
    gang, game = club.roster(club.gangs[0]), club.campaign.game
    gang = replace(gang, fighters={k: replace(f, name="Vex") for k, f in gang.fighters.items()})

    names = [card.name for card in game.cards(gang.roster, gang, club.campaign.rulebook)]

    assert len(set(names)) == len(gang.roster) > 1


def test_a_captors_roster_shows_whom_it_holds(club, visit):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers)
    club.write_up(battle, harpies, [61, 2, 6], {"Kid": {"ended": "out"}})
    battles.approve(club.arbitrator, battle)

    pages = [visit(gang.owner).get(gang.get_absolute_url()).text for gang in club.gangs]

    assert ["<small>of Harpies</small>" in page for page in pages] == [True, False]


def test_the_reference_has_a_campaigns_corrections_only_when_opened_from_it(club, visit):
    bring_in(club, "reminders-traits", "Name,Reminder\nParry,Blocks <b>one</b> hit.\n")
    reader, asked = visit(club.gangs[0].owner), {"q": "parry"}

    ours = reader.get(reverse("campaign_reference", args=[club.campaign.pk]), asked).text
    shipped = visit(None).get(reverse("reference", args=["necromunda"]), asked).text

    assert "Blocks &lt;b&gt;one&lt;/b&gt; hit." in ours
    assert "Blocks" not in shipped
    assert "Better save in a fight" in shipped


def test_a_sheet_corrects_a_weapon(club):
    book = bring_in(
        club, "weapon-profiles", "Name,SR,LR,Str,AP,L,Traits\nLasgun,18,24,3,-,1,Light\n"
    )

    (line,) = book.armoury.weapon("Lasgun").profiles
    assert (line.stats["SR"], line.traits) == ("18", ("Light",))


def test_a_bad_weapon_row_is_named_by_row_and_column_and_stores_nothing(club):
    with pytest.raises(Refusal, match=r"Row 2, column B \(SR\)"):
        bring_in(club, "weapon-profiles", "Name,SR\nLasgun,as far as the eye can see\n")

    assert club.campaign.house_rules.version == 1


@pytest.mark.parametrize("game", ["necromunda", "fallout-factions", "blightmeer"])
def test_every_part_of_the_reference_opens(db, client, game):
    url = reverse("reference", args=[game])
    front = client.get(url).context

    parts = [*front["lists"], *front["parts"]]

    assert {client.get(url, {"part": part}).status_code for part in parts} == {200}


def test_the_shop_is_shut_between_cycles_unless_the_campaign_opens_it(club):
    vipers = club.gangs[0]
    with pytest.raises(Conflict, match="not open between cycles"):
        shopping.begin(club.actor_for(vipers), vipers)

    change_house_rules(club.arbitrator, 1, numbers={"shop_stays_open": True})
    vipers.refresh_from_db()
    trip = shopping.begin(club.actor_for(vipers), vipers)
    club.play(trip, spend={"add": [hire("Escher Little Sister", "Pip")], "done": True})

    assert club.credits(vipers) == 700 - 25


def test_nobody_shops_with_a_battle_to_write_up(db):
    club = Club("Vipers", "Harpies", numbers={"shop_stays_open": True})
    vipers, harpies = club.gangs
    club.report(vipers, harpies, winner=vipers)

    with pytest.raises(Conflict, match="must first write up"):
        shopping.begin(club.actor_for(vipers), vipers)
