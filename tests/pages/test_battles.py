from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.play.crews import services as crews
from tests.club import Club


@pytest.fixture
def report(club, visit):
    vipers, harpies = club.gangs

    def send(by=vipers, **fields):
        form = {"crew": vipers.pk, "opponent": harpies.pk, "result": "won", "stake": "nothing"}
        url = reverse("report", args=[club.campaign.pk])
        return visit(by.owner).post(url, {"id": uuid4(), **form, **fields})

    return send


def results(battle):
    return {side.crew.name: side.result for side in battle.sides.all()}


def test_reporting_leads_straight_into_the_reporters_wizard(club, report):
    response = report(result="lost")

    battle = club.campaign.battles.get()
    assert response.url == battle.sequences.get(crew=club.gangs[0]).get_absolute_url()
    assert results(battle) == {"Vipers": "lost", "Harpies": "won"}


def test_the_same_form_sent_twice_files_one_report(club, report):
    form_id = uuid4()

    assert report(id=form_id).url == report(id=form_id).url
    assert club.campaign.battles.count() == 1


def test_the_opponent_reporting_the_same_game_is_told_of_the_first_report(club, report):
    vipers, harpies = club.gangs
    report()

    response = report(by=harpies, crew=harpies.pk, opponent=vipers.pk, result="lost")

    assert "already reported as Battle 1" in response.text
    assert club.campaign.battles.count() == 1


def test_a_third_gang_can_fight_and_win(club, report):
    strays = club.found("Strays")

    report(result="lost", others=[strays.pk], winner=strays.pk)

    battle = club.campaign.battles.get()
    assert results(battle) == {"Vipers": "lost", "Harpies": "lost", "Strays": "won"}


def test_a_gang_or_stake_from_another_campaign_is_refused(club, report):
    elsewhere = Club("Strays")

    for fields in ({"opponent": elsewhere.gangs[0].pk}, {"stake": elsewhere.unclaimed().pk}):
        assert set(report(**fields).context["form"].errors) == set(fields)
    assert not club.campaign.battles.exists()


def test_a_dispute_reaches_the_arbitrator_and_an_edit_settles_it(club, visit):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    arbitrator = visit(club.arbitrator.user)

    dispute = {"crew": harpies.pk, "reason": "We won"}
    visit(harpies.owner).post(reverse("dispute", args=[battle.pk]), dispute)
    assert "Settle a disputed report" in arbitrator.get("/").text
    assert "We won" in arbitrator.get(battle.get_absolute_url()).text

    edit = {"revision": 0, "winner": harpies.pk, "stake": "nothing", "reason": "They did"}
    arbitrator.post(reverse("edit_result", args=[battle.pk]), edit)
    battle.refresh_from_db()
    assert (battle.status, results(battle)) == ("reported", {"Vipers": "lost", "Harpies": "won"})


def test_a_returned_report_carries_its_comment_to_the_players(club, visit):
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies, approved=False)

    comment = {"revision": 0, "reason": "Kid sat this one out"}
    visit(club.arbitrator.user).post(reverse("send_back", args=[battle.pk]), comment)

    player = visit(vipers.owner)
    assert "Correct your returned report against Harpies" in player.get("/").text
    wizard = player.post(reverse("confirm", args=[battle.pk]), {"crew": vipers.pk}, follow=True)
    assert "Kid sat this one out" in wizard.text


def test_approving_twice_counts_once_and_says_so(club, visit):
    battle = club.fight(*club.gangs, approved=False)
    client, url = visit(club.arbitrator.user), reverse("approve", args=[battle.pk])

    first, second = (client.post(url, {"revision": 0}) for _ in range(2))

    assert (first.status_code, second.status_code) == (302, 409)
    assert "already approved" in second.text
    assert club.standings()["Vipers"].figures["won"] == 1


def test_voiding_lists_what_rests_on_a_report_before_carrying_a_debt(club, visit):
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies)
    vipers.refresh_from_db()
    spend = {"counter": "credits", "by": -715}
    crews.adjust(club.arbitrator, vipers, vipers.version, "crew_counter", spend, "Gambled")
    client, url = visit(club.arbitrator.user), reverse("void", args=[battle.pk])

    asked = client.post(url, {"reason": "Never played"})
    assert "Vipers would be 15 credits short" in asked.text
    assert club.standings()["Vipers"].figures["won"] == 1

    assert "not what you had previewed" in client.post(url, {"reason": "No", "digest": "old"}).text
    client.post(url, {"reason": "Never played", "digest": asked.context["effects"].digest})
    assert club.standings()["Vipers"].figures["won"] == 0
    assert "15 credits, repaid from income" in client.get(vipers.get_absolute_url()).text


def test_the_roster_and_the_standings_mark_a_pending_report(club, visit):
    vipers, harpies = club.gangs
    club.fight(vipers, harpies, approved=False)
    client = visit(harpies.owner)

    assert "Battle 1</a> (awaiting approval)" in client.get(vipers.get_absolute_url()).text
    assert "report pending" in client.get(reverse("standings", args=[club.campaign.pk])).text


def test_the_form_offers_only_stakes_that_suit_the_phase_and_says_why(club, visit):
    ruins = club.unclaimed()

    form = (
        visit(club.gangs[0].owner).get(reverse("report", args=[club.campaign.pk])).context["form"]
    )

    assert (str(ruins.pk), "Old Ruins") in dict(form.fields["stake"].choices)["Unclaimed"]
    assert "Held by Harpies" not in dict(form.fields["stake"].choices)
    assert "unclaimed Territories are staked first" in form.fields["stake"].help_text


def test_downtime_says_so_before_any_form_is_filled_in(db, visit):
    club = Club("Vipers", "Harpies", numbers={"occupation_cycles": 1})
    club.skip_cycle()
    client = visit(club.gangs[0].owner)

    assert "Report a battle" not in client.get(club.campaign.get_absolute_url()).text
    assert "fought in Downtime" in client.get(reverse("report", args=[club.campaign.pk])).text
