"""Whatever edit is accepted, bots can play on, every page shows, and the set survives a file."""

from contextlib import suppress
from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.club.house_rules import services
from campaigns.club.setup.services import Settings, create_campaign
from campaigns.site.simulation.league import League
from rosters.audit import differences
from rules.engine.refusal import Refusal
from rules.games import all_games
from rules.site import rule_files
from tests.factories import UserFactory
from tests.rules.tinkerer import Tinkerer

EDITS = 15


def tinker(league, tinkerer):
    campaign = league.campaign
    for _ in range(EDITS):
        edit, arguments = tinkerer.edit(campaign.rulebook)
        with suppress(Refusal):
            getattr(services, edit)(league.arbitrator, campaign.house_rules.version, *arguments)
    league.bot = campaign.game.bot(campaign.rulebook, league.chance)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1])
@pytest.mark.parametrize("key", all_games())
def test_no_accepted_edit_breaks_play_or_a_page(db, key, seed):
    game = all_games()[key]
    league = League(create_campaign(UserFactory(), game, Settings("Odd", is_public=True)), seed)
    campaign, tinkerer = league.campaign, Tinkerer(game, Random(seed))

    tinker(league, tinkerer)
    crews = [league.found(None, f"Guest {n}") for n in range(2)]
    league.open((3, 2))
    for _ in range(2):
        league.approve(league.play_round())
        tinker(league, tinkerer)
        league.end_cycle()

    assert campaign.house_rules.version > 5
    assert not any(map(differences, campaign.crews.all()))
    pages = [reverse(name, args=[campaign.pk]) for name in ("rules", "prices", "rule_differences")]
    pages += [each.get_absolute_url() for each in (*crews, campaign.battles.first())]
    assert {Client().get(url).status_code for url in pages} == {200}
    file = rule_files.exported(game, campaign.rulebook).text()
    assert services.preview_import(campaign, rule_files.decoded(file)) == []
