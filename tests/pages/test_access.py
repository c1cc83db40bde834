"""Every page route, tried by every kind of visitor against one table."""

from http.cookies import SimpleCookie

import pytest
from django.test import Client
from django.urls import reverse

from tests.factories import UserFactory
from tests.pages.routes import ROUTES
from tests.pages.routes.roles import ANYONE, MEMBERS, VIEWERS
from tests.pages.routes.world import World, arguments_by_route, undone


def lets_in(response):
    to_sign_in = response.status_code == 302 and response.url.startswith(reverse("account_login"))
    return not to_sign_in and response.status_code not in (403, 404)


def test_the_table_names_every_route():
    assert set(ROUTES) == set(arguments_by_route())


@pytest.mark.slow
@pytest.mark.parametrize("is_public", [False, True])
def test_each_route_lets_in_exactly_those_it_should(db, client, visit, monkeypatch, is_public):
    world = World(monkeypatch, is_public=is_public)
    # Being public changes nothing for members.
    tried = ANYONE - MEMBERS if is_public else ANYONE
    sessions = {who: visit(world.users[who]).cookies.output(header="") for who in tried}

    expected, actual = {}, {}
    for name, url in world.addresses():
        for method, allowed in ROUTES[name].items():
            viewers = ANYONE if is_public else MEMBERS
            expected[name, method] = tried & (viewers if allowed is VIEWERS else allowed)
            actual[name, method] = set()
            for who, cookies in sessions.items():
                client.cookies = SimpleCookie(cookies)
                with undone():
                    if lets_in(getattr(client, method)(url, world.data)):
                        actual[name, method].add(who)

    assert actual == expected


def test_no_other_site_can_send_a_form_for_the_arbitrator(db, monkeypatch):
    world, client = World(monkeypatch), Client(enforce_csrf_checks=True)
    client.force_login(world.users["arbitrator"])

    accepted = {name for name, url in world.addresses() if client.post(url).status_code != 403}

    assert accepted == {"stop_mail"}  # Its address is its permission.


def test_a_private_campaign_looks_to_an_outsider_like_no_campaign(club, visit):
    assert visit(UserFactory()).get(club.campaign.get_absolute_url()).status_code == 404


def test_links_that_admit_people_are_shown_to_officials_alone(club, visit):
    guest = club.found("Strays", guest="Sam")
    url = reverse("people", args=[club.campaign.pk])
    secrets = [club.campaign.invites.get().code, guest.claim_code]

    assert all(code in visit(club.arbitrator.user).get(url).text for code in secrets)
    assert not any(code in visit(club.gangs[0].owner).get(url).text for code in secrets)
