import pytest

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.play.battles import services as battles
from campaigns.play.battles.reporting import Outcome, edit_result
from campaigns.play.battles.selectors import review
from rules.engine.refusal import Conflict, Refusal

KID_OUT = {"Kid": {"ended": "out"}}


def test_each_side_posts_as_it_finishes_and_the_last_submits_the_report(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)

    club.write_up(battle, vipers)
    assert (battle.status, club.credits(vipers), club.credits(harpies)) == ("reported", 720, 700)
    with pytest.raises(Conflict, match="Every side must finish"):
        battles.approve(club.arbitrator, battle)

    club.write_up(battle, harpies)
    assert battle.status == "submitted"
    battles.approve(club.arbitrator, battle)
    assert battle.status == "approved"
    assert battle.feed.get().text == "Vipers beat Harpies."


def test_the_opponent_sees_a_roll_as_soon_as_it_is_made(club):
    battle = club.report(*club.gangs)
    club.fill(club.confirm(battle, club.gangs[0]), [3])

    (roll,) = review(battle).sides[0].record.dice.standing

    assert roll.result == "30 credits"


def test_a_dispute_shelves_the_sequence_and_keeps_its_dice(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    sequence = club.confirm(battle, harpies)
    club.fill(sequence, [3])

    for _ in range(2):
        battles.dispute(club.actor_for(harpies), battle, harpies, "We drew")

    assert battle.status == "disputed"
    assert len(review(battle).unusual) == 1
    with pytest.raises(Conflict, match="put aside"):
        club.play(sequence)
    club.write_up(battle, harpies, [1])
    assert (battle.status, club.credits(harpies)) == ("reported", 730)


def test_a_dispute_needs_a_reason_and_an_unfinished_side(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies)
    club.write_up(battle, vipers)

    with pytest.raises(Refusal, match="Say what is wrong"):
        battles.dispute(club.arbitrator, battle, harpies, "")
    with pytest.raises(Conflict, match="has finished"):
        battles.dispute(club.arbitrator, battle, vipers, "Sour grapes")


def test_returning_a_disputed_report_rules_that_the_result_stands(club):
    battle = club.report(*club.gangs)
    battles.dispute(club.arbitrator, battle, club.gangs[1], "We won")

    battles.send_back(club.arbitrator, battle, "It was a draw")

    assert (battle.status, battle.comment) == ("returned", "It was a draw")


def test_an_arbitrator_cannot_approve_a_revision_they_have_not_seen(club):
    battle = club.fight(*club.gangs, approved=False)
    battles.send_back(club.arbitrator, battle, "Again", revision=0)
    for gang in club.gangs:
        club.write_up(battle, gang)

    with pytest.raises(Conflict, match="has changed"):
        battles.approve(club.arbitrator, battle, revision=0)


def test_a_crews_reports_are_approved_in_order(club):
    vipers, harpies = club.gangs
    furies, wyrms = club.found("Furies"), club.found("Wyrms")
    first = club.fight(vipers, harpies, approved=False)
    club.fight(furies, wyrms)
    third = club.fight(vipers, furies, approved=False)

    with pytest.raises(Conflict, match="settle Battle 1 first"):
        battles.approve(club.arbitrator, third)

    void(club.arbitrator, first, Ruling("A friendly"))
    battles.approve(club.arbitrator, third)
    assert third.status == "approved"


def test_a_second_game_that_night_sees_the_first_ones_injuries(club):
    vipers, harpies = club.gangs
    first, second = club.report(vipers, harpies), club.report(vipers, club.found("Furies"))

    with pytest.raises(Conflict, match="must first finish or dispute battle 1"):
        club.confirm(second, vipers)
    club.write_up(first, vipers, [31], KID_OUT)

    grid = club.run(club.confirm(second, vipers)).prompt
    assert {row.label: row.barred for row in grid.rows if row.barred} == {"Kid": "In Recovery"}


def test_a_returned_report_holds_up_a_later_one_only_until_it_is_first_written_up(club):
    vipers, harpies = club.gangs
    first, second = club.report(vipers, harpies), club.report(vipers, club.found("Furies"))
    battles.send_back(club.arbitrator, first, "Get on with it")

    with pytest.raises(Conflict, match="battle 1"):
        club.confirm(second, vipers)
    club.write_up(first, vipers)
    battles.send_back(club.arbitrator, first, "Check the XP")

    assert club.confirm(second, vipers).status == "open"


def test_a_game_begun_during_a_dispute_can_be_resumed_after_it(club):
    vipers, harpies = club.gangs
    first = club.report(harpies, vipers, winner=harpies)
    battles.dispute(club.actor_for(vipers), first, vipers, "We drew")
    second = club.report(vipers, club.found("Furies"))
    club.confirm(second, vipers)

    edit_result(club.arbitrator, first, 0, Outcome([]), "They did")
    club.write_up(second, vipers)
    club.write_up(first, vipers)

    assert club.credits(vipers) == 720


def test_three_sides_each_report_and_name_who_felled_their_models(club):
    vipers, harpies = club.gangs
    furies = club.found("Furies")
    battle = club.report(vipers, harpies, furies, winner=vipers, stake=club.unclaimed())

    club.write_up(battle, vipers)
    club.write_up(battle, harpies, [1, 21], {"Kid": {"ended": "serious"}}, enemy=str(furies.pk))
    assert (battle.status, battle.stake.holder) == ("reported", None)
    club.write_up(battle, furies)
    battles.approve(club.arbitrator, battle)

    assert review(battle).headline == "Vipers beat Harpies and Furies and took the Old Ruins."
    rows = club.standings()
    assert [rows[name].figures["out_of_action"] for name in ("Vipers", "Furies")] == [0, 1]
