import pytest
from django.core.exceptions import PermissionDenied

from campaigns.club.people.services import hand_over
from campaigns.core.access import Need, actor_in
from campaigns.play.battles import services as battles
from campaigns.play.crews.leaving import withdraw
from campaigns.site.desk.services import Policy, set_policy
from rules.engine.refusal import Conflict


def test_a_late_joiner_gets_a_grant_for_each_battle_missed(club):
    set_policy(club.arbitrator, Policy("arbitrator", 48, catch_up=40))
    on_time = club.found("Rats")
    for _ in range(3):
        club.fight(*club.gangs)

    late = club.found("Bats")

    # Six results among three gangs is two each.
    assert [club.credits(gang) for gang in (on_time, late)] == [700, 700 + 2 * 40]


@pytest.mark.parametrize("to_a_rival", [False, True])
def test_a_drop_outs_territories_are_given_up_but_not_its_settlement(club, to_a_rival):
    vipers, harpies = club.gangs
    tunnels, heir = vipers.holdings.get(name="Tunnels"), harpies if to_a_rival else None

    withdraw(club.arbitrator, vipers, "Moved away", heir)

    tunnels.refresh_from_db()
    assert tunnels.holder == heir
    assert [held.name for held in vipers.holdings.all()] == ["Settlement"]


def test_a_ransom_owed_to_a_drop_out_is_never_paid_and_the_captive_comes_home(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers)
    club.write_up(battle, harpies, [61, 2, 6], {"Kid": {"ended": "out"}})
    battles.approve(club.arbitrator, battle)
    assert club.marks(harpies, "Kid") == {"Held for ransom"}

    withdraw(club.arbitrator, vipers, "Moved away")
    club.skip_cycle()

    assert club.model(harpies, "Kid").active
    assert club.credits(harpies) == 710 + 45


def test_a_player_starts_again_with_a_new_crew_but_cannot_gift_their_ground(club):
    vipers, harpies = club.gangs
    actor = club.actor_for(vipers)
    club.fight(harpies, vipers)
    with pytest.raises(PermissionDenied):
        withdraw(actor, vipers, "Yours now", harpies)

    withdraw(actor, vipers, "Starting again")
    club.found("Adders", actor)

    assert {name: row.figures["played"] for name, row in club.standings().items()} == {
        "Harpies": 1,
        "Vipers": 1,
        "Adders": 0,
    }


def test_handing_over_leaves_one_arbitrator_and_a_deputy(club):
    heir, other = (club.campaign.members.get(user=gang.owner) for gang in club.gangs)

    hand_over(club.arbitrator, heir)

    assert actor_in(heir.user, club.campaign.pk, Need.OWN).role == "arbitrator"
    assert actor_in(club.arbitrator.user, club.campaign.pk, Need.ARBITRATE).role == "deputy"
    with pytest.raises(Conflict, match="no longer yours"):
        hand_over(club.arbitrator, other)
