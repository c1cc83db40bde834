from collections import Counter
from itertools import pairwise

import pytest

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import call_off, void
from campaigns.play.battles import reporting
from campaigns.play.rounds import planning, repairing, selectors
from rules.engine.refusal import Conflict, Refusal
from tests.blightmeer import SIX, Blightmeer, line_of, round_of
from tests.boston import Boston
from tests.club import Club


def draw_up(club, games):
    planning.set_length(club.arbitrator, [games])
    planning.start(club.arbitrator)


def pairs(line):
    return {frozenset(match.crews) for match in line.matches}


def pair(club, number, *crews):
    round_ = round_of(club, number)
    repairing.pair(club.arbitrator, round_, round_.version, crews)


def test_five_players_have_fair_byes_and_no_rematch_running(db):
    night = Blightmeer(*SIX[:5])
    night.draw_up(4, 4)

    rounds = list(night.campaign.rounds.filter(kind="ordinary"))
    lines = selectors.lines(night.campaign, rounds)

    for block in (lines[:5], lines[5:]):
        assert Counter(crew for line in block for crew in line.byes) == Counter(night.warbands)
    assert not any(pairs(one) & pairs(other) for one, other in pairwise(lines))


@pytest.mark.parametrize("kind", [Club, Boston])
def test_reports_fill_the_earliest_fixture_and_a_void_frees_it(db, kind):
    club = kind("Vipers", "Harpies")
    draw_up(club, 2)
    assert [each.kind for each in club.campaign.rounds.all()] == ["ordinary"] * 2

    first, second, friendly = (club.fight(*club.gangs) for _ in range(3))
    assert [line_of(club, n).matches[0].fixture.battle for n in (1, 2)] == [first, second]
    assert line_of(club, 1).matches[0].winners == club.gangs[:1]
    assert not hasattr(friendly, "fixture")
    assert selectors.is_over(round_of(club, 1))
    assert club.campaign.finished_at is None

    void(club.arbitrator, first, Ruling("Wrong table", {}))
    assert not selectors.is_over(round_of(club, 1))
    assert club.report(*club.gangs, winner=club.gangs[1]).fixture.round.number == 1


def test_a_report_may_name_a_later_fixture_once(club):
    draw_up(club, 2)
    later = line_of(club, 2).matches[0].fixture.pk

    def report():
        return reporting.report(club.arbitrator, club.gangs, reporting.Outcome([]), None, later)

    battle = report()
    for gang in club.gangs:
        club.write_up(battle, gang)

    assert battle.fixture.round.number == 2
    with pytest.raises(Conflict, match="played or re-paired"):
        report()


def test_calling_off_a_game_frees_its_fixture(duel):
    duel.draw_up(1)
    battle = duel.set_up(*duel.warbands)
    assert duel.line(1).matches[0].fixture.battle == battle

    call_off(duel.arbitrator, battle)

    assert duel.line(1).matches[0].fixture.battle is None


def test_a_game_with_no_special_rounds_takes_one_block(club):
    for blocks in ([0], [2, 2]):
        with pytest.raises(Refusal):
            planning.set_length(club.arbitrator, blocks)


def test_re_pairing_two_pairs_their_opponents_too(four):
    four.draw_up(1)
    (a, b), (c, d) = (match.crews for match in four.line(1).matches)

    pair(four, 1, a, c)

    assert pairs(four.line(1)) == {frozenset([a, c]), frozenset([b, d])}
    with pytest.raises(Conflict, match="has changed"):
        repairing.pair(four.arbitrator, four.round(1), 0, [a, b])
    with pytest.raises(Refusal, match="Pick 2 to 3"):
        pair(four, 1, a, a)


def test_re_pairing_leaves_out_an_opponent_who_has_retired(four):
    four.draw_up(1)
    (a, b), (c, d) = (match.crews for match in four.line(1).matches)
    four.campaign.crews.filter(pk=d.pk).update(status="retired")

    pair(four, 1, a, c)

    assert (pairs(four.line(1)), four.line(1).byes) == ({frozenset([a, c])}, [b])


def test_only_a_match_that_has_not_begun_can_be_broken_up(four):
    four.draw_up(1)
    begun, other = four.line(1).matches
    four.set_up(*begun.crews)

    with pytest.raises(Conflict, match="Call it off"):
        pair(four, 1, begun.crews[0], other.crews[0])
    repairing.unpair(four.arbitrator, four.round(1), 0, other.fixture.pk)

    assert set(four.line(1).byes) == set(other.crews)
