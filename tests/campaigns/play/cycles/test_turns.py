import pytest

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.play.battles import services as battles
from campaigns.play.cycles import services as cycles
from campaigns.play.cycles import turns
from campaigns.play.cycles.selectors import progress
from rules.engine.refusal import Conflict, Refusal
from tests.club import Club

EVERYONE_OUT = {name: {"ended": "out"} for name in ("Queen", "Matriarch", "Sister", "Kid")}


def stages(club):
    return [turn.stage for turn in club.cycle.turns.all()]


def take_turn(club, gang):
    club.play(club.turn(gang))
    club.run_jobs()
    club.play(club.turn(gang), advancement="later")


def test_a_cycle_ends_once_and_only_with_gangs(club):
    club.end_cycle()

    with pytest.raises(Conflict, match="already ended"):
        club.end_cycle()
    with pytest.raises(Refusal, match="no gangs yet"):
        Club().end_cycle()
    assert stages(club) == ["actions", "actions"]


def test_income_comes_between_actions_and_the_roster(club):
    vipers = club.gangs[0]
    club.end_cycle()
    work = {club.model(vipers, "Sister").id: {"action": "Work Territory"}}

    club.play(club.turn(vipers), actions=work)
    assert club.credits(vipers) == 715
    with pytest.raises(Conflict, match="still collecting income"):
        club.turn(vipers)

    club.run_jobs()
    assert club.credits(vipers) == 715 + 15 + 20 + 10
    assert club.turn(vipers).kind == "update"


def test_no_crew_waits_for_another_and_the_last_opens_the_next_cycle(club):
    vipers, harpies = club.gangs
    club.end_cycle()

    take_turn(club, vipers)
    assert stages(club) == ["done", "actions"]

    take_turn(club, harpies)
    assert (club.cycle.number, club.cycle.status) == (2, "open")
    assert club.cycle.opening[str(vipers.pk)]["wealth"] == 1045


def test_an_unsettled_report_holds_up_only_its_own_crews(club):
    furies = club.found("Furies")
    battle = club.fight(*club.gangs, approved=False)
    club.end_cycle()

    assert [each.held_by for each in progress(club.cycle)] == [[battle], [battle], []]
    with pytest.raises(Conflict, match="Battle 1 must first be approved"):
        club.turn(club.gangs[0])
    assert club.turn(furies).kind == "actions"

    battles.approve(club.arbitrator, battle)
    assert club.turn(club.gangs[0]).kind == "actions"


def test_a_carried_report_waits_out_the_turn_with_its_dice_and_moves_on(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies)
    club.fill(club.confirm(battle, vipers), [3])
    with pytest.raises(Conflict, match="once its cycle has ended"):
        cycles.carry(club.arbitrator, battle)
    club.end_cycle()

    cycles.carry(club.arbitrator, battle)
    club.turn(vipers)
    with pytest.raises(Conflict, match="first finish the end of cycle 1"):
        club.confirm(battle, vipers)

    take_turn(club, vipers)
    take_turn(club, harpies)
    club.write_up(battle, vipers)
    assert (battle.cycle_number, battle.carried) == (1, False)
    assert club.credits(vipers) == 700 + 45 + 30


def test_a_late_report_belongs_to_the_ended_cycle_until_a_turn_begins(club):
    vipers, harpies = club.gangs
    club.end_cycle()
    assert club.fight(vipers, harpies).cycle_number == 1

    club.turn(vipers)
    early = club.report(vipers, harpies)

    assert early.cycle_number == 2
    with pytest.raises(Conflict, match="first finish the end of cycle 1"):
        club.confirm(early, harpies)


def test_a_report_that_follows_a_next_cycle_one_holds_up_no_turn(club):
    vipers, harpies = club.gangs
    furies = club.found("Furies")
    club.end_cycle()
    take_turn(club, harpies)
    club.report(harpies, vipers)

    assert club.report(vipers, furies).cycle_number == 2
    assert club.turn(vipers).kind == "actions"


def test_a_gang_founded_while_a_cycle_ends_joins_the_next(club):
    club.end_cycle()
    furies = club.found("Furies")

    for gang in club.gangs:
        take_turn(club, gang)

    assert (club.cycle.number, club.credits(furies)) == (2, 700)


def test_a_dissolved_gang_holds_nobody_up_and_fights_no_more(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers)
    club.end_cycle()

    club.write_up(battle, harpies, [66] * 4, EVERYONE_OUT)
    assert stages(club) == ["actions", "done"]

    battles.approve(club.arbitrator, battle)
    take_turn(club, vipers)
    with pytest.raises(Refusal, match="active gangs"):
        club.report(vipers, harpies)
    club.end_cycle()
    assert (club.cycle.number, stages(club)) == (2, ["actions"])


def test_a_report_left_over_by_dissolved_gangs_is_due_again_next_cycle(club):
    furies = club.found("Furies")
    battle = club.report(*club.gangs)
    for gang in club.gangs:
        club.write_up(battle, gang, [66] * 4, EVERYONE_OUT)
    club.end_cycle()

    take_turn(club, furies)

    battle.refresh_from_db()
    assert club.cycle.number == 2
    assert list(turns.outstanding_battles(club.cycle)) == [battle]


def test_a_gang_that_a_correction_restores_gets_its_turn(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, harpies, [66] * 4, EVERYONE_OUT)
    club.end_cycle()
    assert not harpies.turns.exists()

    void(club.arbitrator, battle, Ruling("Never played"))

    assert harpies.turns.get().stage == "actions"
