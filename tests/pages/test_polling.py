"""A page that waits for someone else asks whether it is stale, and is told so cheaply."""

import re
from html import unescape

import pytest
from django.urls import reverse

from campaigns.play.battles import services as battles
from campaigns.play.challenges import services as challenges
from tests.blightmeer import Blightmeer

pytestmark = pytest.mark.django_db


def polls_of(client, urls):
    found = (re.search(r'id="content" hx-get="(.+?)"', client.get(url).text) for url in urls)
    return [url + unescape(poll[1]) for url, poll in zip(urls, found, strict=True)]


def statuses(client, polls):
    return {client.get(poll).status_code for poll in polls}


def test_a_necromunda_campaigns_pages(club, visit, django_assert_max_num_queries):
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies, approved=False)
    called = club.campaign.challenges.create(challenger=vipers, challenged=harpies, cycle_number=1)
    club.end_cycle()
    urls = ["/", *(row.get_absolute_url() for row in (club.campaign, battle, called))]
    urls += [reverse(name, args=[club.campaign.pk]) for name in ("desk", "challenges")]
    urls += [reverse("cycle", args=[club.campaign.pk, 1])]
    urls += [reverse("turn", args=[vipers.turns.get().pk])]
    client = visit(club.arbitrator.user)

    for change in (
        lambda: battles.approve(club.arbitrator, battle),
        lambda: challenges.withdraw(club.arbitrator, called),
    ):
        polls = polls_of(client, urls)
        with django_assert_max_num_queries(4 * len(polls)):
            assert statuses(client, polls) == {204}
        change()
        assert statuses(client, polls) == {200}


def test_the_set_up_the_schedule_and_a_round(visit):
    night = Blightmeer("Law", "Chaos")
    client, urls = visit(night.gangs[0].owner), [reverse("schedule", args=[night.campaign.pk])]
    polls = polls_of(client, urls)
    night.draw_up(1)
    assert statuses(client, polls) == {200}

    polls = polls_of(client, [*urls, night.round(1).get_absolute_url()])
    assert statuses(client, polls) == {204}
    night.set_up(*night.gangs)
    assert statuses(client, polls) == {200}


def test_an_answer_in_a_wizard_does_not_make_everyones_pages_stale(club, visit):
    sequence = club.confirm(club.report(*club.gangs), club.gangs[0])
    client = visit(club.gangs[1].owner)
    polls = polls_of(client, [club.campaign.get_absolute_url()])

    club.fill(sequence)

    assert statuses(client, polls) == {204}
