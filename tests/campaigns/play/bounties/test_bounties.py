from uuid import uuid4

import pytest

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.deals import void_bounty
from campaigns.corrections.voiding import void
from campaigns.play.battles import services as battles
from campaigns.play.bounties import services as bounties
from rules.engine.refusal import Conflict, Refusal
from tests.week_two import AS_IF


@pytest.fixture
def claimed(club):
    """50 credits for beating the Harpies, claimed in a report that pays the Vipers 20."""
    vipers, harpies = club.gangs
    bounty = bounties.place(club.arbitrator, bounties.Price(uuid4(), harpies, 50))
    battle = club.fight(vipers, harpies, approved=False)
    bounties.claim(club.actor_for(vipers), bounty, battle, vipers)
    return bounty, battle


def status_of(bounty):
    bounty.refresh_from_db()
    return bounty.status


def test_a_bounty_is_paid_on_approval_and_once(club, claimed):
    (bounty, battle), vipers = claimed, club.gangs[0]
    assert (status_of(bounty), club.credits(vipers)) == ("claimed", 720)

    battles.approve(club.arbitrator, battle)
    bounties.claim(club.arbitrator, bounty, battle, vipers)

    assert (status_of(bounty), club.credits(vipers)) == ("paid", 770)


def test_the_first_claim_reserves_it_until_it_is_dropped(club, claimed):
    (bounty, _), (vipers, harpies) = claimed, club.gangs
    second = club.fight(vipers, harpies, approved=False)

    with pytest.raises(Conflict, match="Vipers claimed that in battle 1"):
        bounties.claim(club.actor_for(vipers), bounty, second, vipers)
    bounties.give_up(club.actor_for(vipers), bounty)
    bounties.claim(club.actor_for(vipers), bounty, second, vipers)

    assert bounty.battle == second


def test_a_loser_can_claim_a_fighter_but_not_the_gang(club):
    vipers, harpies = club.gangs
    queen = harpies.fighters.get(name="Queen")
    on_gang, on_queen = (
        bounties.place(club.arbitrator, bounties.Price(uuid4(), harpies, 50, fighter))
        for fighter in (None, queen)
    )
    battle = club.fight(harpies, vipers, approved=False)

    with pytest.raises(Refusal, match="did not beat Harpies"):
        bounties.claim(club.actor_for(vipers), on_gang, battle, vipers)
    with pytest.raises(Refusal, match="did not fight against Harpies"):
        bounties.claim(club.actor_for(harpies), on_queen, battle, harpies)
    bounties.claim(club.actor_for(vipers), on_queen, battle, vipers)
    battles.approve(club.arbitrator, battle)

    assert club.credits(vipers) == 700 + 10 + 50


@pytest.mark.parametrize(
    ("correct", "credits"),
    [
        (lambda club, bounty, battle: void(club.arbitrator, battle, AS_IF), 700),
        (lambda club, bounty, battle: club.amend(battle, club.gangs[1], ruling=AS_IF), 710),
        (lambda club, bounty, battle: void_bounty(club.arbitrator, bounty, Ruling("No")), 720),
    ],
)
def test_a_correction_takes_the_payment_back_and_opens_it_again(club, claimed, correct, credits):
    bounty, battle = claimed
    battles.approve(club.arbitrator, battle)

    correct(club, bounty, battle)

    assert (status_of(bounty), club.credits(club.gangs[0])) == ("open", credits)


def test_one_taken_back_and_paid_again_is_taken_back_once_by_a_void(club, claimed):
    (bounty, battle), vipers = claimed, club.gangs[0]
    battles.approve(club.arbitrator, battle)
    void_bounty(club.arbitrator, bounty, Ruling("No"))
    bounties.claim(club.arbitrator, bounty, battle, vipers)
    assert club.credits(vipers) == 770

    void(club.arbitrator, battle, AS_IF)

    assert club.credits(vipers) == 700
