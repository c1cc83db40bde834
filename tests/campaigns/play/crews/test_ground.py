from uuid import uuid4

import pytest

from campaigns.play.crews import holdings
from rules.engine.refusal import Conflict, Refusal
from tests.club import Club


def test_a_territory_sent_twice_joins_the_pool_once(club):
    holding_id = uuid4()

    for _ in range(2):
        holdings.add_to_pool(club.arbitrator, "Old Ruins", holding_id)

    assert club.campaign.holdings.filter(holder=None).count() == 7
    with pytest.raises(Refusal, match="no Territory called"):
        holdings.add_to_pool(club.arbitrator, "The Moon", uuid4())
    with pytest.raises(Refusal, match="id is taken"):
        holdings.add_to_pool(Club().arbitrator, "Old Ruins", holding_id)


def test_only_untouched_ground_leaves_the_pool(club):
    spare, staked = club.unclaimed(), club.unclaimed()
    club.report(*club.gangs, stake=staked)

    holdings.remove_from_pool(club.arbitrator, spare)

    assert club.campaign.holdings.filter(holder=None).count() == 7
    for holding in (staked, club.gangs[0].holdings.first()):
        with pytest.raises(Conflict, match="so it stays"):
            holdings.remove_from_pool(club.arbitrator, holding)


def test_ground_given_by_hand_moves_through_both_ledgers_once(club):
    vipers, harpies = club.gangs
    tunnels = vipers.holdings.get(name="Tunnels")

    for _ in range(2):
        holdings.assign(club.arbitrator, tunnels, harpies, "A declined challenge")

    assert [club.totals(gang)["territories"] for gang in club.gangs] == [1, 3]
    assert [gang.entries.count() for gang in club.gangs] == [2, 2]


def test_a_settlement_stays_put_and_ground_stays_in_its_campaign(club):
    settlement = club.gangs[0].holdings.get(fixed=True)

    with pytest.raises(Refusal, match="never changes hands"):
        holdings.assign(club.arbitrator, settlement, None, "Evicted")
    with pytest.raises(Refusal, match="of this campaign"):
        holdings.assign(club.arbitrator, club.unclaimed(), Club("Strangers").gangs[0], "A gift")
