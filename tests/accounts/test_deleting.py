import re
from uuid import uuid4

from django.apps import apps
from django.core.management import call_command
from django.urls import reverse

from accounts import tokens
from campaigns.club.house_rules.services import change_house_rules
from campaigns.club.people import services as people
from campaigns.core.access import Actor
from campaigns.corrections.correcting import Ruling
from campaigns.corrections.grants import grant
from campaigns.corrections.voiding import void
from campaigns.models import Campaign
from campaigns.play.challenges import services as challenges
from campaigns.play.crews import holdings
from campaigns.play.cycles import services as cycles
from campaigns.site.simulation.sample import sample_campaign
from rules.games import all_games
from tests.busy_week import BusyWeek
from tests.club import Club
from tests.factories import PASSWORD, UserFactory


def delete(client, password=PASSWORD):
    return client.post(reverse("delete_account"), {"password": password})


def test_a_player_leaves_and_the_campaign_keeps_their_gang_and_its_record(club, visit):
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies)
    user, credits = vipers.owner, club.credits(vipers)
    name, token, other_phone = user.username, tokens.issue(user, "Script"), visit(user)

    assert delete(visit(user)).url == reverse("home")

    vipers.refresh_from_db()
    assert (vipers.owner, club.credits(vipers)) == (None, credits)
    assert club.standings()["Vipers"].figures["won"] == 1
    assert tokens.owner_of(token) is None
    assert other_phone.get(reverse("account")).status_code == 302
    call_command("audit")
    pages = [reverse("crew_history", args=[vipers.pk]), reverse("people", args=[club.campaign.pk])]
    assert visit(club.arbitrator.user).get(battle.get_absolute_url()).status_code == 200
    for url in (*pages, vipers.get_absolute_url()):
        response = visit(club.arbitrator.user).get(url)
        assert (response.status_code, f"{name}<" in response.text) == (200, False), url


def test_it_takes_the_password(club, visit):
    user = club.gangs[0].owner

    assert "not your password" in delete(visit(user), "a guess").text
    assert user.memberships.exists()


def test_an_arbitrator_hands_over_first(club, visit):
    user = club.arbitrator.user

    assert "First hand each of these over" in delete(visit(user)).text

    user.refresh_from_db()
    assert user.is_active


def test_a_campaign_with_nobody_else_in_it_goes_too(db, visit, monkeypatch):
    monkeypatch.setattr("campaigns.site.simulation.sample.GUESTS", ["Sam"])
    user = UserFactory()
    sample_campaign(user, all_games()["necromunda"])

    delete(visit(user))

    assert not Campaign.objects.exists()


def test_a_campaign_with_guests_is_deleted_as_a_step_of_its_own_with_its_export_offered(db, visit):
    club = Club()
    club.found("Strays", guest="Sam")
    client, url = visit(club.arbitrator.user), reverse("delete_campaign", args=[club.campaign.pk])

    assert url in delete(client).text
    assert reverse("export_campaign", args=[club.campaign.pk]) in client.get(url).text
    assert client.post(url, {"name": "yes"}).status_code == 400
    assert Campaign.objects.exists()
    client.post(url, {"name": "dome wars"})

    assert not Campaign.objects.exists()
    assert delete(client).url == reverse("home")


def test_the_name_is_left_nowhere_in_the_database(db, visit):
    club, user = Club("Harpies"), UserFactory(username="zebedee")
    people.join(user, club.campaign.invites.get())
    harpies, vipers = club.gangs[0], club.found("Vipers", Actor(club.campaign, user, "player"))
    people.set_role(club.arbitrator, user.memberships.get(), "deputy")
    deputy = Actor(club.campaign, user, "deputy")
    battle = club.fight(vipers, harpies, club.unclaimed())
    grant(deputy, [harpies], "credits", 5, "A prize", uuid4())
    void(deputy, battle, Ruling("Never played"))
    holdings.add_to_pool(deputy, "Tunnels", uuid4())
    change_house_rules(deputy, 1, numbers={"work_income": 20})
    challenges.issue(deputy, challenges.Call(uuid4(), vipers, harpies, waiver="Keen"))
    club.end_cycle()
    cycles.apply_defaults(deputy, club.cycle)

    delete(visit(user))

    rows = [str(row) for model in apps.get_models() for row in model._base_manager.values()]
    assert [row[:300] for row in rows if "zebedee" in row] == []
    page = visit(club.arbitrator.user).get(reverse("history", args=[club.campaign.pk])).text
    assert "A former member voided battle 1" in page
    call_command("audit")


def test_nor_is_that_of_one_who_ran_the_clubs_week(db, visit):
    club = BusyWeek()
    user = club.arbitrator.user
    people.hand_over(club.arbitrator, club.gangs[0].owner.memberships.get())

    delete(visit(user))

    name = re.compile(rf"\b{user.username}\b")
    rows = [str(row) for model in apps.get_models() for row in model._base_manager.values()]
    assert [row[:300] for row in rows if name.search(row)] == []
