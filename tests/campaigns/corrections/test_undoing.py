from uuid import uuid4

import pytest

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.grants import grant
from campaigns.corrections.undoing import undoable
from campaigns.corrections.voiding import void
from campaigns.play.battles import services as battles
from campaigns.play.cycles import services as cycles
from rosters.audit import differences
from rules.engine.refusal import Conflict, Refusal
from tests.week_two import AS_IF, always, settled, undoing


def kill(club, gang, name):
    battle = club.report(*club.gangs, winner=club.gangs[0])
    club.write_up(battle, club.gangs[0])
    club.write_up(battle, gang, [66], {name: {"ended": "out"}}, **{"held-the-table": "no"})
    battles.approve(club.arbitrator, battle)
    return battle


def test_a_death_is_undone_with_the_gear_that_was_lost_and_only_once(club):
    harpies = club.gangs[1]
    club.adjust(harpies, "give", name="Axe", holder=club.model(harpies, "Kid").id, cost=15)
    kill(club, harpies, "Kid")
    again = undoing(club, harpies, "Kid is dead")

    again(Ruling("Misread the die", {}))

    kid = club.model(harpies, "Kid")
    assert kid.active
    assert [item.name for item in club.roster(harpies).gear(kid.id)] == ["Axe"]
    assert club.standings()["Harpies"].figures["rating"] == 300 + 15
    with pytest.raises(Conflict, match="undone already"):
        again(Ruling("Misread the die"))


def test_a_leader_who_comes_back_can_take_her_place_again(club):
    harpies = club.gangs[1]
    kill(club, harpies, "Queen")

    undoing(club, harpies, "Queen is dead")(AS_IF)

    assert [m.name for m in club.roster(harpies).roster if m.is_a("Leader")] == ["Queen"]


def test_voiding_a_report_after_part_of_it_was_undone_restores_the_crew_exactly(club):
    harpies, before = club.gangs[1], club.roster(club.gangs[1])
    battle = kill(club, harpies, "Kid")
    undoing(club, harpies, "Kid is dead", "+10 credits")(AS_IF)

    void(club.arbitrator, battle, Ruling("Never played"))

    assert club.roster(harpies) == before


def test_one_purchase_of_several_is_refunded(club):
    vipers = club.gangs[0]
    club.end_cycle_buying(vipers, "Flamer", "Lasgun")
    had = club.credits(vipers)

    undoing(club, vipers, "Flamer")(Ruling("Meant the other one"))

    assert club.credits(vipers) == had + 70
    assert [item.name for item in club.roster(vipers).stash] == ["Lasgun"]


def test_an_advancement_is_due_again_with_its_roll(club):
    vipers = club.gangs[0]
    club.adjust(
        vipers, "fighter_counter", fighter=club.model(vipers, "Sister").id, counter="xp", by=6
    )
    club.end_cycle()
    club.play(club.turn(vipers))
    club.run_jobs()
    club.play(club.turn(vipers), [7, 7, 7])
    advanced = club.totals(vipers)["rating"]

    undoing(club, vipers, "Sister's Advancement at 19 XP")(Ruling("Wrong pick"))

    (due,) = club.model(vipers, "Sister").marked("due")
    assert due.details == {"xp": 19, "rolled": 7}
    assert not club.model(vipers, "Sister").marked("advancement")
    assert club.totals(vipers)["rating"] < advanced


def test_an_advancement_that_is_undone_is_not_taken_again_in_a_later_cycle(club):
    vipers = club.gangs[0]
    sister = club.model(vipers, "Sister").id
    club.adjust(vipers, "fighter_counter", fighter=sister, counter="xp", by=6)
    club.end_cycle()
    club.play(club.turn(vipers))
    club.run_jobs()
    club.play(club.turn(vipers), [7, 7, 7])
    cycles.apply_defaults(club.arbitrator, club.cycle)
    club.run_jobs()
    club.skip_cycle()

    undoing(club, vipers, "Sister's Advancement at 19 XP")(AS_IF)

    assert not club.model(vipers, "Sister").marked("advancement")
    assert club.model(vipers, "Sister").marked("due")[0].details == {"xp": 19, "rolled": 7}


def test_a_cycles_income_that_is_spent_leaves_a_debt(club):
    vipers = club.gangs[0]
    club.skip_cycle()
    club.spend(vipers, club.credits(vipers) - 5)

    settled(undoing(club, vipers, "from the", "from Reputation"), always("debt"))

    assert club.roster(vipers).count("debt") == 15 + 20 + 10 - 5
    assert differences(club.campaign.crews.get(pk=vipers.pk)) == []


def test_ground_and_founding_cannot_be_undone_this_way(club):
    labels = " ".join(deed.label for deed in undoable(club.gangs[0].entries.first()))

    assert "Queen" in labels
    assert "Tunnels" not in labels
    assert "active" not in labels


def test_a_grant_reaches_each_crew_once_however_often_it_is_sent(club):
    grant_id = uuid4()

    for _ in range(2):
        grant(club.arbitrator, club.gangs, "credits", 50, "Painted gangs", grant_id)

    assert [club.credits(gang) for gang in club.gangs] == [750, 750]


def test_a_penalty_becomes_a_debt_or_stops_at_the_floor(club):
    vipers = club.gangs[0]

    grant(club.arbitrator, [vipers], "credits", -730, "Late", uuid4())
    grant(club.arbitrator, [vipers], "reputation", -3, "Late", uuid4())

    assert club.roster(vipers).counters == {"debt": 30, "reputation": 1}
    with pytest.raises(Refusal, match="can be granted"):
        grant(club.arbitrator, [vipers], "ranked_to", 1, "Why not", uuid4())
