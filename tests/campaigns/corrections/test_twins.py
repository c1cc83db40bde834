"""A correction is measured against a twin: a campaign in which the mistake was never made.

AFTERMATH_SEEDS=10 tries more seasons, and every battle of each.
"""

import gzip
import os
from random import Random

import pytest

from campaigns.club.setup.services import Settings, create_campaign
from campaigns.core.access import Need, actor_in
from campaigns.corrections.amending import amend
from campaigns.corrections.voiding import void
from campaigns.models import Campaign
from campaigns.play.battles import reporting
from campaigns.play.battles.services import sides_of
from campaigns.play.standings.counting import faults_in
from campaigns.site.simulation.league import League
from campaigns.transfer.exports.restoring import import_campaign
from rosters.audit import differences
from rules.blightmeer.support import Market
from rules.games import all_games
from tests.factories import UserFactory
from tests.releases.store import RELEASES
from tests.twins import Twin, rosters, trial
from tests.week_two import AS_IF, KEEPING

GAMES = ("necromunda", "fallout-factions", "blightmeer")
SEEDS = range(int(os.environ.get("AFTERMATH_SEEDS", "1")))
ROUNDS = 3


def random_season(key, seed):
    game = all_games()[key]
    rules = game.season.stretched(ROUNDS + 1) if game.season else {}
    league = League(create_campaign(UserFactory(), game, Settings("A"), house_rules=rules), seed)
    for _ in range(4):
        league.found(UserFactory())
    league.open([1, ROUNDS - 1])
    for _ in range(ROUNDS):
        league.approve(league.play_round())
        league.end_cycle()
    return league.arbitrator


def stored_season(key):
    user = UserFactory()
    import_campaign(user, gzip.decompress((RELEASES / "0.1.0" / f"{key}.json.gz").read_bytes()))
    return actor_in(user, Campaign.objects.get().pk, Need.OWN)


def amend_to(actor, battle, winners, ruling):
    battle.refresh_from_db()
    outcome = reporting.Outcome(winners, battle.stake, battle.scenario, battle.details)
    amend(actor, battle, battle.revision, outcome, (), ruling)


def check_audit(actor):
    for crew in actor.campaign.crews.all():
        assert [*differences(crew), *faults_in(crew)] == []


def check_there_and_back(actor, battle, there):
    before, sides = rosters(actor.campaign), sides_of(battle)
    winners = [side.crew for side in sides if side.result == "won"]
    with trial():
        amend_to(actor, battle, [next(s.crew for s in sides if s.crew not in winners)], there)
        amend_to(actor, battle, winners, AS_IF)

        assert rosters(actor.campaign) == before, battle
        check_audit(actor)


def check_void(actor, battle):
    before = rosters(actor.campaign)
    with trial():
        Twin(actor, left_out=battle)
        twin = rosters(actor.campaign)
    with trial():
        void(actor, battle, AS_IF)

        assert rosters(actor.campaign) == twin != before, battle
        check_audit(actor)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*SEEDS, "stored"])
@pytest.mark.parametrize("game", GAMES)
def test_amending_there_and_back_changes_nothing_and_a_void_matches_the_twin(
    db, monkeypatch, game, seed
):
    actor = stored_season(game) if seed == "stored" else random_season(game, seed)
    # With a game left out, the twin's crews no longer get ready in the order of their wins.
    monkeypatch.setattr(Market, "waiting_for", [])
    battles = list(actor.campaign.battles.order_by("number"))

    for battle in battles if len(SEEDS) > 1 else Random(seed).sample(battles[:-1], 1):
        check_void(actor, battle)
        for there in (AS_IF, KEEPING):
            check_there_and_back(actor, battle, there)
