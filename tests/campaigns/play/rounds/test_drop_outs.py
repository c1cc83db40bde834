import pytest

from campaigns.play.crews import leaving
from campaigns.play.crews import services as crews
from campaigns.play.rounds import drafting, repairing, selectors
from rosters.audit import differences
from rules.engine.refusal import Conflict, Refusal


def withdraw(night, *leavers):
    for crew in leavers:
        leaving.withdraw(night.arbitrator, crew, "Moved away")


def pair(night, *sides, scenario="The Blight"):
    proposal = night.campaign.proposals.filter(name=scenario).first()
    repairing.pair(night.arbitrator, night.round(1), night.round(1).version, sides, proposal)


def test_a_leavers_results_stand_and_its_opponents_get_byes(four):
    four.draw_up(2)
    leaver = four.line(1).matches[0].crews[0]
    four.play_fixture(four.line(1).matches[0])
    (opponents,) = (set(m.crews) - {leaver} for m in four.line(2).matches if leaver in m.crews)

    withdraw(four, leaver)

    assert four.standings()[leaver.name].figures["won"] == 1
    assert (four.line(1).byes, set(four.line(2).byes)) == ([], opponents)
    assert (leaver.status, differences(leaver)) == ("withdrawn", [])
    with pytest.raises(Conflict, match="already withdrawn"):
        withdraw(four, leaver)


def test_an_open_game_is_settled_before_withdrawing(duel):
    duel.draw_up(1)
    duel.set_up(*duel.warbands)

    with pytest.raises(Conflict, match="Report or call off"):
        withdraw(duel, duel.warbands[0])


def test_a_warband_that_was_never_finished_can_be_withdrawn(duel):
    actor = duel.join()
    late = crews.found(actor, crews.Founding("Stragglers", "Underworld", actor.user)).crew
    duel.draw_up(2)

    withdraw(duel, late)

    assert not late.pairings.exists()
    assert duel.standings()["Stragglers"].figures["played"] == 0
    assert differences(late) == []


def test_the_scenarios_are_refitted_to_those_left(six):
    six.draw_up(0)

    withdraw(six, six.warbands[0])

    assert [match.kind for match in six.line(1).waiting] == ["Chaos vs Underworld", "All Factions"]
    assert {crew for match in six.draft(1) for crew in match.crews} == set(six.warbands[1:])


def test_the_pick_passes_on_when_the_picker_leaves(four):
    four.draw_up(0)
    four.win(*four.warbands[:2])
    first, second, *_ = four.open_draft(1)

    withdraw(four, first)

    assert four.round(1).picker == second
    assert [match.kind for match in four.draft(1)] == ["All Factions"]


def test_players_who_cannot_be_seated_are_explained_and_paired_by_hand(four):
    law, other_law, chaos, underworld = four.warbands
    four.draw_up(0)
    withdraw(four, underworld)
    with pytest.raises(Conflict, match="Open the draft first"):
        pair(four, law, chaos)
    four.open_draft(1)

    assert "2 Law, 1 Chaos and 0 Underworld cannot" in drafting.draft_of(four.round(1)).trouble
    assert (four.round(1).picker, four.line(1).byes) == (None, [])
    assert not selectors.is_over(four.round(1))
    with pytest.raises(Refusal, match="Pick the scenario"):
        pair(four, law, other_law, scenario=None)
    with pytest.raises(Refusal, match="still in this campaign"):
        pair(four, law, underworld)

    pair(four, law, other_law)
    assert (drafting.draft_of(four.round(1)).trouble, four.line(1).byes) == ("", [chaos])
    four.play_round(1)
    assert selectors.is_over(four.round(1))
    assert four.campaign.finished_at


def test_newcomers_join_the_next_draft_and_reopen_no_earlier_one(duel):
    duel.draw_up(0, 0)
    duel.play_round(1)
    newcomers = {duel.found(name, faction=name) for name in ("Law", "Underworld")}

    withdraw(duel, duel.warbands[0])

    assert selectors.is_over(duel.round(1))
    assert set(duel.draft(2)[0].crews) == {duel.warbands[1], *newcomers}
