"""What other people's programs expect of our answers."""

import pytest
from django.urls import reverse
from icalendar import Calendar

from scenarios import services as tables
from tests.tables import Mine

pytestmark = pytest.mark.django_db


def test_a_page_that_is_also_a_fragment_says_so_to_caches(club, visit):
    mine = Mine("Diggers", "Guards")
    wizard = club.confirm(club.report(*club.gangs), club.gangs[0])
    for user, shown in (
        (None, tables.start("escape-route", None)),
        (mine.arbitrator.user, mine.host(*mine.gangs)),
        (club.arbitrator.user, wizard),
    ):
        for headers in ({}, {"HX-Request": "true"}):
            response = visit(user).get(shown.get_absolute_url(), headers=headers)
            assert "HX-Request" in response["Vary"]


def test_a_calendar_with_no_events_has_a_component(club, client):
    code = club.campaign.members.first().calendar_code

    calendar = Calendar.from_ical(client.get(reverse("calendar", args=[code])).content)

    assert [each.name for each in calendar.subcomponents] == ["VTIMEZONE"]


def test_the_manifest_has_its_own_media_type(client):
    assert client.get("/manifest.webmanifest")["Content-Type"] == "application/manifest+json"


def test_links_for_other_people_use_the_sites_address(club, visit, settings):
    settings.SITE_URL, club.campaign.is_public = "https://club.test", True
    club.campaign.save()
    club.found("Strays", guest="Sam")
    urls = [reverse(name, args=[club.campaign.pk]) for name in ("people", "nights", "standings")]

    for url in (*urls, tables.start("escape-route", None).get_absolute_url()):
        page = visit(club.arbitrator.user).get(url).text
        assert ('value="https://club.test/' in page, "testserver" in page) == (True, False), url
