from campaigns.core.access import actors_for
from campaigns.models import Role
from campaigns.play.battles import services as battles
from campaigns.play.crews import services as crews
from campaigns.site import todo
from tests.club import Club


def tasks(user):
    return [task.text for task in todo.everything_for(user, actors_for(user))]


def test_a_new_campaign_asks_for_players_and_then_their_gangs(db):
    club = Club()
    player, spectator = club.join(), club.join(Role.SPECTATOR)
    assert tasks(club.arbitrator.user) == ["Invite your players"]
    assert (tasks(player.user), tasks(spectator.user)) == (["Found your gang"], [])

    crews.found(player, crews.Founding("Vipers", "House Escher", player.user))

    assert tasks(player.user) == ["Finish founding Vipers"]


def test_a_report_passes_from_its_players_to_the_arbitrator_and_back(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies)
    assert tasks(vipers.owner) == ["Finish your report against Harpies"]
    assert tasks(harpies.owner) == ["Confirm the result against Vipers"]

    battles.dispute(club.actor_for(harpies), battle, harpies, "We won")
    assert tasks(harpies.owner) == []
    assert "Settle a disputed report" in tasks(club.arbitrator.user)

    for gang in club.gangs:
        club.write_up(battle, gang)
    assert tasks(vipers.owner) == []
    assert "Approve a report" in tasks(club.arbitrator.user)

    battles.send_back(club.arbitrator, battle, "Again")
    assert tasks(vipers.owner) == ["Correct your returned report against Harpies"]


def test_a_turn_is_asked_for_once_nothing_holds_it_up(club):
    vipers = club.gangs[0]
    battle = club.fight(*club.gangs, approved=False)
    assert "End cycle 1: everyone has fought" in tasks(club.arbitrator.user)
    club.end_cycle()
    assert tasks(vipers.owner) == []

    battles.approve(club.arbitrator, battle)
    assert tasks(vipers.owner) == ["Choose your actions for the end of cycle 1"]

    club.play(club.turn(vipers))
    club.run_jobs()
    assert tasks(vipers.owner) == ["Update your roster to finish cycle 1"]
