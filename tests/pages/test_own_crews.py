"""Crews outside a campaign, in each game and through the pages."""

import re
from random import Random

import pytest
from django.urls import reverse

from campaigns.club.setup.services import Settings, create_campaign
from campaigns.core.access import Actor
from campaigns.models import Role, Sequence
from campaigns.site.simulation.league import League
from rosters.audit import differences
from rosters.models import Crew
from rules.games import all_games
from tests.factories import UserFactory
from tests.own_crews import own_gang
from tests.pages.test_imports import hidden

GAMES = [key for key, game in all_games().items() if game.purse]


def finish(crew, user):
    League(Actor(crew.campaign, user, Role.ARBITRATOR), seed=1).play(crew.sequences.get())
    crew.refresh_from_db()


@pytest.mark.parametrize("key", GAMES)
def test_a_crew_is_built_and_entered_and_no_link_on_its_pages_is_dead(db, visit, key):
    user, game = UserFactory(), all_games()[key]
    client = visit(user)
    name, faction = game.bot(game.rulebook(), Random(1)).name_crew(0)
    budget = getattr(game.rulebook().numbers, "budget", "")

    builder = client.post(
        reverse("build_crew", args=[key]), {"name": name, "faction": faction, "budget": budget}
    )
    assert client.get(builder.url).status_code == 200
    crew = Crew.objects.get()
    finish(crew, user)

    fighter = reverse("fighter", args=[crew.pk, crew.fighters.first().pk])
    pages = [crew.get_absolute_url(), fighter, reverse("print_cards", args=[crew.pk]), "/"]
    links = {url for page in pages for url in re.findall(r'href="(/[^"#]*)', client.get(page).text)}
    links = {url for url in links if not url.startswith("/static/")}
    assert {url for url in links if client.get(url).status_code >= 400} == set()

    campaign = create_campaign(user, game, Settings("League")).campaign
    url, into = reverse("copy_crew", args=[crew.pk]), {"into": campaign.pk}
    said = client.post(url, into).context["said"]
    assert not campaign.crews.exists()
    client.post(url, into | {"agreed": said})
    copy = campaign.crews.get()
    finish(copy, user)
    names = [sorted(each.fighters.values_list("name", flat=True)) for each in (crew, copy)]
    assert (names[0], differences(copy)) == (names[1], [])


def test_a_roster_is_imported_with_no_campaign(db, visit):
    user = UserFactory()
    client = visit(user)
    url = client.post(reverse("import_crew", args=["necromunda"])).url

    pasted = {"text": "Name,Type,Cost\nAsh,Gang Queen,1135\n"}
    named = {"name": "Moths", "faction": "House Escher", "colour": 0, "import": "1"}
    client.post(url, hidden(client.post(url, pasted)) | pasted | named)

    crew = Crew.objects.get(owner=user, campaign__is_workshop=True)
    finish(crew, user)
    assert crew.fighters.filter(name="Ash").exists()


def test_a_visitors_second_tap_hires_nobody_more_and_nothing_is_stored(db, client):
    start = {"name": "Moths", "faction": "House Escher", "budget": 500}
    page = client.post(reverse("build_crew", args=["necromunda"]), start, follow=True)
    tap = hidden(page) | {"hire": page.context["builder"].hires[0].order}

    first, second = (client.post(reverse("try_builder"), tap) for _ in range(2))

    assert (first.status_code, second.status_code) == (200, 409)
    assert second.context["run"].crew.count("credits") == 500 - 135
    assert not Sequence.objects.exists()


def test_changing_a_crew_leaves_its_copy_alone(db, visit):
    moths = own_gang(UserFactory())
    client = visit(moths.owner)
    client.post(reverse("copy_crew", args=[moths.pk]), {"into": "own"})
    copy = Crew.objects.exclude(pk=moths.pk).get()
    finish(copy, moths.owner)

    client.post(reverse("rebuild_crew", args=[moths.pk]))

    assert dict(Crew.objects.values_list("pk", "status")) == {
        moths.pk: "founding",
        copy.pk: "active",
    }
