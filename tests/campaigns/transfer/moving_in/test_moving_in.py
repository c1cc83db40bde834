from base64 import b64encode

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from rosters import audit, ledger
from tests.api.caller import Caller
from tests.club import Club
from tests.factories import UserFactory
from tests.files import as_text, as_xlsx
from tests.moving_club import GANGS, TABLE, WORKBOOK

MEASURES = ("won", "drawn", "lost", "territories", "rating", "reputation")


@pytest.fixture
def organiser(db):
    return UserFactory()


def move(user, sheets=WORKBOOK, expect=201, **more):
    files = [{"name": "Club.xlsx", "file": b64encode(as_xlsx(sheets)).decode()}]
    body = {"name": "Dome Wars", "game": "necromunda", "first_cycle": 3, "files": files, **more}
    return Caller(user).post("campaigns/move-in/", body, expect=expect)


def table_in(answer):
    return {row["name"]: tuple(row[key] for key in MEASURES) for row in answer["rows"]}


def driver_for(campaign):
    club = Club.__new__(Club)
    club.campaign, club.gangs = campaign, list(campaign.crews.order_by("created_at"))
    club.arbitrator = club.join("deputy")
    return club


def test_a_workbook_becomes_a_campaign_equal_to_it_with_nothing_rolled_or_paid(organiser):
    assert table_in(move(organiser)) == TABLE

    campaign = Campaign.objects.get()
    crews = {crew.name: ledger.current(crew) for crew in campaign.crews.all()}
    for name, rows in GANGS.items():
        found = [[model.name, model.count("xp")] for model in crews[name].roster]
        assert found == [[row[0], row[3]] for row in rows]
    assert [crews[name].count("credits") for name in GANGS] == [85, 0, 140, 20]
    assert [(item.name, item.value) for item in crews["Vipers"].stash] == [("Flamer", 70)]
    assert [each.name for each in campaign.holdings.filter(holder=None)] == ["Tunnels"] * 2
    assert [cycle.status for cycle in campaign.cycles.all()] == ["closed", "closed", "open"]
    assert [crew.entries.count() for crew in campaign.crews.all()] == [1] * 4
    assert not campaign.sequences.exists()
    assert [line for crew in campaign.crews.all() for line in audit.differences(crew)] == []


def test_it_plays_on_from_there_and_old_xp_earns_no_advancement(organiser):
    move(organiser)
    club = driver_for(Campaign.objects.get())
    vipers, kings, *_ = club.gangs
    marks = club.marks(kings, "Clinker")

    club.fight(vipers, kings)
    club.skip_cycle()

    assert club.cycle.phase == "downtime"
    assert club.standings()["Vipers"].form == ["won"] * 3
    assert club.marks(kings, "Clinker") == marks


def test_a_preview_shows_the_standings_and_stores_nothing(organiser):
    assert table_in(move(organiser, preview=True, expect=200)) == TABLE
    assert not Campaign.objects.exists()


def test_a_file_for_each_gang_reads_like_one_workbook(organiser):
    files = [{"name": f"{name}.csv", "text": as_text(rows)} for name, rows in WORKBOOK.items()]

    assert table_in(move(organiser, files=files)) == TABLE


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"results": "Vipers beat Rats\nVipres beat Rats"}, "Line 2: “Vipres”"),
        ({"results": "Week 5: Vipers beat Rats"}, "has not had a cycle 5"),
        ({"results": "Vipers vs Rats"}, "who won"),
        ({"unclaimed": "Moon Base"}, "“Moon Base” is not one of"),
        ({"crews": {"Rats": {"name": "Vipers"}}}, "already"),
        ({"first_cycle": 8}, "7 cycles"),
    ],
)
def test_what_cannot_be_right_is_refused_with_its_cause_and_nothing_is_stored(
    organiser, more, cause
):
    assert cause in str(move(organiser, expect=400, **more))
    assert not Campaign.objects.exists()


@pytest.mark.parametrize(
    ("game", "row", "answers"),
    [
        ("fallout-factions", ["Preston", "Colonel", 42], {"home": "Goodneighbor"}),
        ("blightmeer", ["Captain", "Leader", 60], {"type": "Paladins"}),
    ],
)
def test_the_other_games_move_in_too(organiser, visit, game, row, answers):
    sheets = {name: [["Name", "Type", "Cost"], row] for name in ("Ants", "Bees")}
    faction = "Law" if game == "blightmeer" else "The Minutemen"
    said = {name: {"answers": answers, "faction": faction} for name in sheets}

    moved = move(organiser, sheets, game=game, first_cycle=1, crews=said, results="Bees beat Ants")

    assert {each["name"]: each["won"] for each in moved["rows"]} == {"Bees": 1, "Ants": 0}
    assert {visit(organiser).get(each["url"]).status_code for each in moved["rows"]} == {200}


def test_an_invite_asks_which_gang_is_yours_and_only_one_can_say_so(organiser, visit):
    move(organiser)
    campaign, ana, eve = Campaign.objects.get(), UserFactory(), UserFactory()
    vipers = campaign.crews.get(name="Vipers")
    invite = reverse("join", args=[campaign.invites.get().code])
    assert "Which of these gangs is yours?" in visit(ana).get(invite).text

    visit(ana).post(invite, {"crew": vipers.pk})
    late = visit(eve).post(invite, {"crew": vipers.pk})

    vipers.refresh_from_db()
    assert (vipers.owner, late.status_code) == (ana, 409)
    visit(organiser).post(reverse("hand_back", args=[vipers.pk]))
    visit(eve).post(invite, {"crew": vipers.pk})
    assert campaign.crews.get(name="Vipers").owner == eve
