"""Nothing is done to a member, or to their season, with nobody told."""

import pytest
from django.urls import reverse

from campaigns.club.people import services as people
from campaigns.models import Role
from campaigns.play.crews.leaving import withdraw
from tests.api.caller import Caller
from tests.blightmeer import Blightmeer
from tests.club import Club
from tests.factories import UserFactory


def member(club, gang):
    return club.campaign.members.get(user=gang.owner)


def told(user):
    return " ".join(notice.text for notice in user.notices.all())


def history(club, visit):
    return visit(club.arbitrator.user).get(reverse("history", args=[club.campaign.pk])).text


def confirm(client, url):
    return client.post(url, {"seen": client.get(url).context["seen"]})


def test_making_a_spectator_is_confirmed_first_then_told_and_in_the_history(club, visit):
    vipers, harpies = club.gangs
    player, client = vipers.owner, visit(club.arbitrator.user)
    club.report(vipers, harpies)
    url = reverse("set_role", args=[member(club, vipers).pk]) + "?role=spectator"

    assert f"{player} loses Vipers" in client.post(url).text
    assert member(club, vipers).role == "player"
    confirm(client, url)

    assert "made you a spectator. You no longer play Vipers" in told(player)
    assert "no longer plays Vipers" in told(harpies.owner)
    assert f"made {player} a spectator" in history(club, visit)


def test_a_confirmation_that_has_gone_stale_does_nothing(club, visit):
    newcomer, client = club.join(), visit(club.arbitrator.user)
    url = reverse("remove_member", args=[club.campaign.members.get(user=newcomer.user).pk])
    seen = client.get(url).context["seen"]
    club.found("Strays", newcomer)

    response = client.post(url, {"seen": seen})

    assert (response.status_code, "loses Strays" in response.text) == (409, True)
    assert newcomer.user.memberships.exists()


def test_a_promotion_and_a_hand_over_are_told(club, visit):
    vipers, harpies = club.gangs

    people.set_role(club.arbitrator, member(club, vipers), Role.DEPUTY)
    people.hand_over(club.arbitrator, member(club, vipers))

    assert "made you a deputy" in told(vipers.owner)
    assert f"handed the campaign over to {vipers.owner}" in told(harpies.owner)


def test_a_removed_player_is_told_and_cannot_come_back_by_the_old_link(club, visit):
    vipers, link = club.gangs[0], club.campaign.invites.get().get_absolute_url()
    player = vipers.owner

    confirm(visit(club.arbitrator.user), reverse("remove_member", args=[member(club, vipers).pk]))

    assert "removed you from Dome Wars" in visit(player).get(reverse("notices")).text
    assert f"removed {player} from the campaign" in history(club, visit)
    assert visit(player).post(link).status_code == 404
    assert not player.memberships.exists()
    visit(newcomer := UserFactory()).post(club.campaign.invites.get().get_absolute_url())
    assert newcomer.memberships.exists()


def test_the_api_previews_what_the_page_does(club, visit):
    vipers = club.gangs[0]
    actor = member(club, vipers)

    page = visit(club.arbitrator.user).get(reverse("remove_member", args=[actor.pk]))

    assert Caller(club.arbitrator.user).get(f"members/{actor.pk}/preview/") == {
        "consequences": page.context["lines"]
    }


def test_a_player_who_leaves_is_reported_to_the_arbitrator(club, visit):
    player = club.gangs[0].owner

    confirm(visit(player), reverse("leave_campaign", args=[club.campaign.pk]))

    assert f"{player} left the campaign" in told(club.arbitrator.user)
    assert club.campaign.crews.get(name="Vipers").guest_name == player.username


def test_a_withdrawal_is_foreseen_and_told_to_its_player_and_their_challenger(club, visit):
    vipers, harpies = club.gangs
    club.campaign.challenges.create(challenger=harpies, challenged=vipers, cycle_number=1)
    page = visit(club.arbitrator.user).get(reverse("withdraw", args=[vipers.pk])).text

    withdraw(club.arbitrator, vipers, "Moved away")

    assert "They give up: Tunnels at " in page
    assert "withdrew Vipers (Moved away)" in told(vipers.owner)
    assert "what you were to play with them is off" in told(harpies.owner)
    assert "withdrew Vipers (Moved away)" in history(club, visit)


@pytest.mark.usefixtures("db")
def test_everyone_is_told_when_the_last_cycle_or_the_finale_ends_a_season():
    lengths = {"occupation_cycles": 1, "downtime_cycles": 0, "takeover_cycles": 0}
    club, night = Club("Vipers", numbers=lengths), Blightmeer("Law", "Chaos")
    night.draw_up(0)

    club.skip_cycle()
    night.play_round(1)

    for each, news in ((club, "The season is over."), (night, "The finale is over.")):
        for user in (each.arbitrator.user, each.gangs[0].owner):
            assert user.notices.get(text=news).url == reverse("awards", args=[each.campaign.pk])
