"""Link previews and the hall screen."""

import re
from html import unescape
from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from campaigns.play.map import services as maps
from tests.club import Club
from tests.live import Live
from tests.pictures import RED, is_about, photo_of

pytestmark = pytest.mark.django_db


def preview_of(client, url):
    found = re.search(r'property="og:image" content="([^"]+)"', client.get(url).text)
    return found and client.get(unescape(found[1])).content


def test_each_public_page_names_a_picture_that_follows_the_campaign(client):
    club = Club("Vipers", "W" * 60, is_public=True)
    vipers, harpies = club.gangs
    maps.draw(club.arbitrator, 1)
    standings = reverse("standings", args=[club.campaign.pk])
    before = preview_of(client, standings)
    battle, photo = club.fight(harpies, vipers), photo_of(club, vipers, "Queen")
    pages = [
        *(standings, battle.get_absolute_url(), harpies.get_absolute_url()),
        reverse("map", args=[club.campaign.pk]),
        reverse("gazette", args=[club.campaign.pk, "cycle-1"]),
        reverse("fighter", args=[vipers.pk, photo.fighter_id]),
    ]

    drawn = [preview_of(client, url) for url in pages]

    pictures = [Image.open(BytesIO(each)) for each in drawn]
    assert {(each.format, each.size) for each in pictures} == {("JPEG", (1200, 630))}
    assert len({before, *drawn}) == 7
    assert is_about(pictures[-1].getpixel((1000, 300)), RED)


def test_a_private_page_names_none(club, visit):
    assert preview_of(visit(club.gangs[0].owner), club.gangs[0].get_absolute_url()) is None


def test_the_hall_screen_goes_round_the_map_the_standings_and_the_tables(club, visit):
    maps.draw(club.arbitrator, 1)
    Live(club, *club.gangs).fell("Vipers Queen", "Harpies Kid")
    client, url = visit(club.gangs[0].owner), reverse("hall", args=[club.campaign.pk])
    query, slides = "", []

    for _ in range(4):
        slides.append(client.get(url + query).text)
        query = re.search(r'id="hall" hx-get="([^"]+)"', slides[-1])[1]

    titles = [re.search(r"<h1>.*<em>(.*)</em>", each)[1] for each in slides]
    assert titles == ["The map", "Standings", "Live", "The map"]
    assert "<b>3</b> of 4" in slides[2]
