"""Bots play Control Campaigns through the real services."""

import pytest

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.site.simulation.league import League
from rosters.audit import differences
from tests.boston import Boston

ROUNDS = 10
CONTROL_LIMITS = {1: 5, 2: 10, 3: 15}
# Richer scenarios than the book's, so that ten games reach the limit.
GENEROUS = {"skirmish_control": 4, "rumble_control": 4, "grab_control": 3, "grab_home_loss": 4}


@pytest.mark.parametrize("seed", [1, 2])
def test_control_and_caps_stay_in_bounds_and_the_ledger_agrees(db, seed):
    boston = Boston(numbers=GENEROUS)
    league = League(boston.arbitrator, seed)
    for n in range(2):
        league.found(None, f"Guest {n}")
    at_the_limit = False

    for _ in range(ROUNDS):
        before = [boston.roster(crew) for crew in boston.campaign.crews.order_by("name")]
        (game,) = league.play_round()
        if league.chance.random() < 0.2 and len(before) == boston.campaign.crews.count():
            void(boston.arbitrator, game, Ruling("Never played"))
            assert [
                boston.roster(crew) for crew in boston.campaign.crews.order_by("name")
            ] == before
            continue
        league.approve([game])
        for crew in map(boston.roster, boston.campaign.crews.all()):
            totals = boston.campaign.crews.get(pk=crew.id).totals
            control = {key[8:]: n for key, n in totals.items() if key.startswith("control_")}
            (home,) = [place for place in control if totals[f"home_{place}"]]
            assert min(control.values()) >= 0
            assert control[home] >= 1
            assert sum(control.values()) <= CONTROL_LIMITS[totals["tier"]]
            assert totals["caps"] >= 0
            at_the_limit |= sum(control.values()) == CONTROL_LIMITS[totals["tier"]]

    assert at_the_limit
    assert not any(map(differences, boston.campaign.crews.all()))
