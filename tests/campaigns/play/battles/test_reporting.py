from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.play.battles import services as battles
from campaigns.play.battles.reporting import Outcome, edit_result, report
from rules.engine.refusal import Conflict, Refusal
from tests.club import Club


def confirmed(battle):
    return [side.confirmed for side in battle.sides.all()]


def test_a_player_vouches_for_their_own_side_only(club):
    battle = club.report(*club.gangs, winner=club.gangs[1])

    assert (battle.number, battle.cycle_number, battle.status) == (1, 1, "reported")
    assert [side.result for side in battle.sides.all()] == ["lost", "won"]
    assert confirmed(battle) == [True, False]


def test_the_arbitrator_vouches_for_all_unless_they_fought(club):
    own = club.found("Judges", club.arbitrator)

    assert confirmed(report(club.arbitrator, club.gangs, Outcome([]))) == [True, True]
    assert confirmed(report(club.arbitrator, [own, club.gangs[0]], Outcome([]))) == [True, False]


def test_a_bystander_cannot_report_confirm_dispute_or_edit(club):
    bystander, gang = club.join(), club.gangs[1]
    battle = club.report(*club.gangs)

    for attempt in (
        lambda: report(bystander, club.gangs, Outcome([])),
        lambda: battles.confirm(bystander, battle, gang),
        lambda: battles.dispute(bystander, battle, gang, "No"),
        lambda: edit_result(bystander, battle, 0, Outcome([gang]), "No"),
    ):
        with pytest.raises(PermissionDenied):
            attempt()


def test_sides_and_winners_must_make_sense(club):
    vipers, harpies = club.gangs
    third = club.found("Furies")

    for crews, winners, field in (
        ([vipers], [], "crews"),
        ([vipers, vipers], [], "crews"),
        ([vipers, harpies], [third], "winners"),
        ([vipers, harpies], [vipers, harpies], "winners"),
    ):
        with pytest.raises(Refusal) as refusal:
            report(club.arbitrator, crews, Outcome(winners))
        assert refusal.value.field == field
    assert not club.campaign.battles.exists()


def test_nothing_from_another_campaign_can_be_named(club):
    other = Club("Strangers", "Aliens")
    vipers, theirs = club.gangs[0], other.report(*other.gangs)

    for crews, stake, battle_id, field in (
        ([vipers, other.gangs[0]], None, None, "crews"),
        (club.gangs, other.unclaimed(), None, "stake"),
        (club.gangs, None, theirs.pk, "id"),
    ):
        with pytest.raises(Refusal) as refusal:
            report(club.arbitrator, crews, Outcome([vipers], stake), battle_id)
        assert refusal.value.field == field

    battle = club.report(*club.gangs)
    with pytest.raises(Refusal, match="did not fight"):
        battles.confirm(club.arbitrator, battle, other.gangs[0])
    with pytest.raises(Refusal, match="cannot be staked"):
        edit_result(club.arbitrator, battle, 0, Outcome([vipers], other.unclaimed()), "Theirs")


def test_a_form_sent_twice_files_one_report(club):
    battle_id = uuid4()

    first, second = (report(club.arbitrator, club.gangs, Outcome([]), battle_id) for _ in "12")

    assert first == second == club.campaign.battles.get()


def test_both_players_cannot_file_the_same_game_but_may_file_a_rematch(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies)

    with pytest.raises(Conflict, match="already reported as Battle 1"):
        club.report(harpies, vipers)

    club.write_up(battle, harpies)
    assert club.report(harpies, vipers).number == 2


def test_an_edited_result_reopens_the_finished_and_is_confirmed_anew(club):
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies, approved=False)

    edit_result(club.actor_for(harpies), battle, 0, Outcome([harpies]), "Wrong way round")

    assert (battle.revision, battle.status, confirmed(battle)) == (1, "reported", [False, True])
    assert club.credits(vipers) == 720
    club.write_up(battle, vipers)
    club.write_up(battle, harpies)
    assert [(club.credits(g), club.totals(g)["reputation"]) for g in club.gangs] == [
        (710, 1),
        (720, 2),
    ]


def test_an_edit_of_an_old_revision_or_an_approved_report_is_refused(club):
    battle = club.fight(*club.gangs, approved=False)

    with pytest.raises(Conflict, match="has changed"):
        edit_result(club.arbitrator, battle, 7, Outcome([]), "Stale")
    battles.approve(club.arbitrator, battle)
    with pytest.raises(Conflict, match="already approved"):
        edit_result(club.arbitrator, battle, 0, Outcome([]), "Late")
