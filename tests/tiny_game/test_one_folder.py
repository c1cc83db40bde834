"""A game takes one folder: `conkers/`, which nothing else in the project has heard of."""

import sys
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.urls import reverse

import rules
from campaigns.models import Campaign
from campaigns.transfer.exports.restoring import import_campaign
from campaigns.transfer.exports.writing import export_campaign
from rules.games import all_companions, all_games
from tests.factories import UserFactory

HERE = Path(__file__).parent
AS_RELEASED = sorted((HERE.parent / "releases" / "games").iterdir())


@contextmanager
def beside_the_real_games(folder=HERE):
    """Make a folder a part of `rules/`, and afterwards forget all that was found in it."""
    reverse("home")  # The routes list the games as they load, so they must load first.
    rules.__path__.append(str(folder))
    all_games.cache_clear()
    try:
        yield
    finally:
        rules.__path__.pop()
        vars(rules).pop("conkers", None)
        for name in [name for name in sys.modules if name.startswith("rules.conkers")]:
            del sys.modules[name]
        all_games.cache_clear()
        all_companions.cache_clear()


@pytest.fixture(params=[HERE, *AS_RELEASED], ids=lambda folder: folder.name)
def conkers(db, request):
    """Today's game, and a frozen copy of it as each release's docs had it."""
    with beside_the_real_games(request.param):
        yield


def answer(client, wizard, fields):
    context = client.get(wizard).context
    prompt = context["screen"].prompt
    form = {"key": prompt.key, "kind": prompt.kind, "version": context["sequence"].version}
    return client.post(wizard, form | fields(prompt), follow=True)


def finish(client, review):
    url = reverse("finish", args=[review.context["sequence"].pk])
    assert client.post(url, {"digest": review.context["run"].digest}).status_code == 302


def found(client, campaign, name, kid, **whose):
    form = {"name": name, "colour": 0, "faction": "Independent", **whose}
    wizard = client.post(reverse("found", args=[campaign.pk]), form).url
    answer(client, wizard, lambda _: {"deal": "recruit", "text.recruit.name": kid})
    finish(client, answer(client, wizard, lambda _: {"done": 1}))
    return campaign.crews.get(name=name)


def walk_home(client, wizard, face):
    answer(client, wizard, lambda grid: {})
    review = answer(client, wizard, lambda roll: {f"face.{roll.key}.0": face})
    finish(client, review)
    return review.text


def glory(client, campaign):
    page = client.get(reverse("standings", args=[campaign.pk]))
    assert "Glory" in page.text
    return [(row.crew.name, row.figures["glory"]) for row in page.context["rows"]]


def test_a_new_game_is_played_from_its_first_page_to_the_standings(conkers, visit):
    user = UserFactory()
    host, guest = visit(user), visit(UserFactory())
    assert "Conkers" in host.get(reverse("new_campaign")).text
    host.post(reverse("new_campaign"), {"name": "Autumn", "game": "conkers", "time_zone": "UTC"})
    campaign = Campaign.objects.get()
    guest.post(campaign.invites.get(role="player").get_absolute_url())
    oaks = found(host, campaign, "Oaks", "Ada", player=f"user:{user.username}")
    elms = found(guest, campaign, "Elms", "Bo")

    report = {"id": uuid4(), "crew": elms.pk, "opponent": oaks.pk, "result": "won"}
    wizard = guest.post(reverse("report", args=[campaign.pk]), report).url
    assert "Carried shoulder high" in walk_home(guest, wizard, face=6)
    bout = campaign.battles.get()
    wizard = host.post(reverse("confirm", args=[bout.pk]), {"crew": oaks.pk}).url
    assert "Word gets round" in walk_home(host, wizard, face=4)
    assert dict(glory(guest, campaign)) == {"Elms": 0, "Oaks": 0}

    host.post(reverse("approve", args=[bout.pk]), {"revision": 0})

    assert glory(guest, campaign) == [("Elms", 3 + 2), ("Oaks", 1)]
    call_command("audit", stdout=(said := StringIO()))
    assert said.getvalue() == "All 2 crews agree with the ledger.\n"


@pytest.mark.slow
def test_a_new_game_has_a_sample_campaign_house_rules_an_api_and_exports(conkers, visit):
    client = visit(UserFactory())

    client.post(reverse("sample"), {"game": "conkers"})

    campaign = Campaign.objects.get()
    assert glory(client, campaign)[0][1] >= 3
    assert "Glory for a win" in client.get(reverse("house_rules", args=[campaign.pk])).text
    table = client.get("/api/v1/games/conkers/tables/walk-home/", {"roll": 5}).json()
    assert table["result"] == "Word gets round"
    copy = import_campaign(UserFactory(), export_campaign(campaign))
    assert copy.battles.count() == campaign.battles.count() > 0


def test_the_game_is_gone_once_its_folder_is():
    before = all_games()

    with beside_the_real_games():
        assert all_games().keys() - before.keys() == {"conkers"}

    assert all_games() == before
    assert not [name for name in sys.modules if name.startswith("rules.conkers")]
