"""What is drawn once is never shown after a change, nor to someone for whom it was not drawn."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from campaigns.core.locking import locked
from campaigns.play.crews import keepsakes
from campaigns.play.crews import services as crews


def addresses(club):
    standings = reverse("standings", args=[club.campaign.pk])
    return [club.campaign.get_absolute_url(), standings, club.gangs[0].get_absolute_url()]


def make_public(club, is_public=True):
    with locked(club.campaign):
        club.campaign.is_public = is_public
        club.campaign.save()


def test_a_page_opened_again_reads_only_who_is_asking(club, visit, django_assert_num_queries):
    client = visit(club.gangs[1].owner)
    for url in addresses(club):
        first = client.get(url).text
        with django_assert_num_queries(3):
            assert client.get(url).text == first


def test_a_change_shows_at_once(club, visit):
    client = visit(club.gangs[1].owner)
    assert all("Vipers" in client.get(url).text for url in addresses(club))

    crews.restyle(club.arbitrator, club.gangs[0], name="Adders", colour=3)

    assert all(">Adders<" in client.get(url).text for url in addresses(club))


def test_what_was_drawn_of_a_change_that_was_rolled_back_is_never_shown(club, visit):
    client, (vipers, _) = visit(club.gangs[1].owner), club.gangs
    with transaction.atomic():
        crews.restyle(club.arbitrator, vipers, name="Adders", colour=3)
        assert "Adders" in client.get(addresses(club)[1]).text
        transaction.set_rollback(True)

    crews.restyle(club.arbitrator, vipers, name="Asps", colour=3)

    assert "Adders" not in client.get(addresses(club)[1]).text


def test_one_players_notes_and_tasks_are_not_shown_to_the_next(club, visit):
    vipers, harpies = club.gangs
    keepsakes.write(club.actor_for(vipers), vipers, None, notes="Ambush them")
    club.report(vipers, harpies, winner=vipers)
    front, _, roster = addresses(club)
    ours, theirs = visit(vipers.owner), visit(harpies.owner)

    assert "Ambush them" in ours.get(roster).text
    assert "Ambush them" not in theirs.get(roster).text
    assert "against Harpies" in ours.get(front).text
    assert "against Harpies" not in theirs.get(front).text


def test_a_form_in_a_kept_fragment_has_each_browsers_own_token(club):
    for _ in range(2):
        client = Client(enforce_csrf_checks=True)
        client.force_login(club.arbitrator.user)
        page = client.get(addresses(club)[1]).text
        (token,) = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', page)

    drawn = client.post(
        reverse("draw_map", args=[club.campaign.pk]), {"csrfmiddlewaretoken": token}
    )

    assert drawn.status_code == 302


@pytest.mark.parametrize("which", range(3))
def test_a_visitor_gets_a_304_until_a_public_page_changes_or_closes(club, which):
    make_public(club)
    url, visitor = addresses(club)[which], Client()
    asked = {"If-None-Match": visitor.get(url)["ETag"]}
    assert visitor.get(url, headers=asked).status_code == 304

    club.spend(club.gangs[0], 5)
    assert visitor.get(url, headers=asked).status_code == 200

    make_public(club, False)
    assert visitor.get(url).status_code == 302
