from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.deals import void_trade
from campaigns.corrections.voiding import void
from campaigns.play.battles import services as battles
from campaigns.play.trades import services as trades
from rosters import audit
from rules.engine.refusal import Conflict, Refusal
from rules.site.trades import Give
from tests.boston import Boston
from tests.club import Club
from tests.twins import rosters
from tests.week_two import AS_IF, KEEPING


def give(giver, taker, credits=0, counter="credits", **things):
    amount = {"counter": counter, "amount": credits} if credits else {}
    return Give(str(giver.pk), str(taker.pk), **amount, **{k: str(v) for k, v in things.items()})


def deal(club, *gives, actor=None):
    return trades.propose(actor or club.arbitrator, gives, uuid4())


def tunnels_of(gang):
    return gang.holdings.get(name="Tunnels").pk


def faults(club):
    return [line for gang in club.campaign.crews.all() for line in audit.differences(gang)]


def stash(club, gang):
    return [(item.name, item.value) for item in club.roster(gang).stash]


def test_credits_gear_and_ground_change_hands_as_one_and_come_back_as_one(club):
    vipers, harpies = club.gangs
    club.end_cycle_buying(vipers, "Flamer")
    before, purses = rosters(club.campaign), [club.credits(gang) for gang in club.gangs]
    flamer, tunnels = club.roster(vipers).stash[0].id, tunnels_of(harpies)

    trade = deal(
        club,
        give(vipers, harpies, item=flamer),
        give(vipers, harpies, 25),
        give(harpies, vipers, holding=tunnels),
    )

    assert (stash(club, vipers), stash(club, harpies)) == ([], [("Flamer", 70)])
    assert [club.credits(gang) for gang in club.gangs] == [purses[0] - 25, purses[1] + 25]
    assert [gang.holdings.count() for gang in club.gangs] == [3, 1]
    void_trade(club.arbitrator, trade, Ruling("Misheard"))
    assert rosters(club.campaign) == before
    assert faults(club) == []


def test_an_offer_waits_for_the_other_side_and_counts_once(club):
    vipers, harpies = club.gangs
    own, other, key = club.actor_for(vipers), club.actor_for(harpies), uuid4()
    gives = [give(harpies, vipers, 100)]
    trade = trades.propose(own, gives, key)

    assert trades.propose(own, gives, key) == trade
    trades.accept(own, trade)
    with pytest.raises(PermissionDenied):
        trades.accept(own, trade, harpies)
    assert (trade.status, club.credits(vipers)) == ("offered", 700)
    trades.accept(other, trade)
    trades.accept(other, trade)
    assert (trade.status, club.credits(vipers), club.credits(harpies)) == ("done", 800, 600)
    with pytest.raises(Conflict, match="is done"):
        trades.call_off(own, trade)


def test_a_trade_that_cannot_be_made_names_the_cause_and_changes_nothing(club):
    vipers, harpies = club.gangs
    before, fine = rosters(club.campaign), give(harpies, vipers, holding=tunnels_of(harpies))
    home = vipers.holdings.get(name="Settlement").pk

    for gives, cause in (
        ([give(vipers, harpies, 701)], "Vipers cannot pay 701 credits: they have 700"),
        ([give(vipers, harpies, 400)] * 2, "cannot pay 400 credits: they have 300"),
        ([give(vipers, harpies, 1, "reputation")], "cannot be traded"),
        ([give(vipers, harpies, holding=home)], "never changes hands"),
        ([give(vipers, harpies, item=uuid4())], "do not have that item"),
        ([give(vipers, harpies, captive=uuid4())], "do not hold that captive"),
        ([give(vipers, vipers, 1)], "with themselves"),
        ([fine], "do not hold that Territory"),
    ):
        with pytest.raises(Refusal, match=cause):
            deal(club, fine, *gives)

    assert rosters(club.campaign) == before
    assert not club.campaign.trades.exists()


def test_an_offer_whose_money_has_been_spent_cannot_be_accepted(club):
    vipers, harpies = club.gangs
    trade = deal(club, give(vipers, harpies, 500), actor=club.actor_for(vipers))
    club.spend(vipers, 300)

    with pytest.raises(Conflict, match=r"no longer be made\. Vipers cannot pay"):
        trades.accept(club.actor_for(harpies), trade)
    assert club.credits(harpies) == 700


def test_ground_that_is_being_fought_for_cannot_be_traded(club):
    vipers, harpies = club.gangs
    club.campaign.holdings.filter(holder=None).delete()
    club.report(vipers, harpies, winner=vipers, stake=harpies.holdings.get(name="Tunnels"))

    with pytest.raises(Refusal, match="attle 1"):
        deal(club, give(harpies, vipers, holding=tunnels_of(harpies)))


def test_a_captive_is_sold_on_and_then_bought_home(db):
    club = Club("Vipers", "Harpies", "Rats")
    vipers, harpies, rats = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers)
    club.write_up(battle, harpies, [61, 2, 6], {"Kid": {"ended": "out"}})
    battles.approve(club.arbitrator, battle)
    kid = club.model(harpies, "Kid").id

    deal(club, give(vipers, rats, captive=kid))
    with pytest.raises(Refusal, match="Vipers do not hold"):
        deal(club, give(vipers, harpies, captive=kid))
    trade = deal(club, give(rats, harpies, captive=kid), give(harpies, rats, 10))

    assert club.marks(harpies, "Kid") == {"In Recovery"}
    void_trade(club.arbitrator, trade, Ruling("Misheard"))
    assert club.marks(harpies, "Kid") == {"Held for ransom"}


def test_voiding_a_trade_takes_back_the_income_of_the_ground(club):
    vipers, harpies = club.gangs
    trade = deal(club, give(harpies, vipers, holding=tunnels_of(harpies)))
    club.skip_cycle()
    assert club.credits(vipers) - club.credits(harpies) == 2 * 20

    with pytest.raises(Conflict, match="rest on this"):
        void_trade(club.arbitrator, trade, Ruling("Misheard"))
    void_trade(club.arbitrator, trade, AS_IF)

    assert club.credits(vipers) == club.credits(harpies)


@pytest.mark.parametrize(("ruling", "credits"), [(AS_IF, 700), (KEEPING, 730)])
def test_a_trade_of_ground_that_was_never_won_is_undone_whole_or_kept(club, ruling, credits):
    vipers, harpies = club.gangs
    ruins = club.unclaimed()
    battle = club.fight(vipers, harpies, ruins)
    deal(club, give(vipers, harpies, holding=ruins.pk), give(harpies, vipers, 30))

    void(club.arbitrator, battle, ruling)

    assert (club.credits(vipers), club.credits(harpies)) == (credits, 1400 - credits)
    assert harpies.holdings.filter(pk=ruins.pk).exists() == (ruling is KEEPING)
    assert faults(club) == []


def test_fallout_crews_trade_caps_but_not_a_models_weapon(db):
    boston = Boston("Ants", "Bees")
    ants, bees = boston.gangs
    weapon = next(iter(boston.roster(ants).items))

    deal(boston, give(ants, bees, 35, "caps"))

    assert [boston.roster(crew).count("caps") for crew in boston.gangs] == [100, 170]
    with pytest.raises(Refusal, match="weapon set"):
        deal(boston, give(ants, bees, item=weapon))


def test_an_offer_is_private_until_it_is_made(club, visit):
    vipers, harpies = club.gangs
    trade = deal(club, give(vipers, harpies, 5), actor=club.actor_for(vipers))
    bystander = visit(club.join().user)

    assert bystander.get(trade.get_absolute_url()).status_code == 404
    assert trade.get_absolute_url() in visit(harpies.owner).get("/").text
    trades.accept(club.actor_for(harpies), trade)
    assert "5 credits" in bystander.get(trade.get_absolute_url()).text
