import pytest

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.play.battles import services as battles
from campaigns.play.crews.leaving import withdraw
from campaigns.play.rounds import repairing, selectors
from rules.engine.refusal import Conflict


def test_the_last_approval_finishes_the_campaign_and_a_void_reopens_it(four):
    four.draw_up(0)
    one, other = four.draft(1)
    four.play_fixture(one)
    last = four.play_fixture(other, approved=False)
    assert four.campaign.finished_at is None

    battles.approve(four.arbitrator, last)
    assert four.campaign.finished_at
    assert selectors.finale_winners(four.campaign) == {one.crews[0].pk, other.crews[0].pk}
    with pytest.raises(Conflict, match="has finished"):
        four.fight(*one.crews)

    void(four.arbitrator, last, Ruling("Wrong winner"))
    assert four.campaign.finished_at is None
    assert selectors.finale_winners(four.campaign) == {one.crews[0].pk}

    four.play_fixture(other, winner=other.crews[1])
    assert four.campaign.finished_at


def test_an_earlier_special_round_finishes_nothing(duel):
    duel.draw_up(0, 0)

    duel.play_round(1)

    assert (duel.campaign.finished_at, selectors.finale_winners(duel.campaign)) == (None, set())


def test_a_drop_out_from_the_last_match_finishes_it(four):
    four.draw_up(0)
    one, other = four.draft(1)
    four.play_fixture(one)

    withdraw(four.arbitrator, other.crews[0], "Moved away")

    assert four.campaign.finished_at


def test_breaking_up_a_match_that_can_never_be_replayed_finishes_it(four):
    four.draw_up(0)
    battle, _ = four.play_round(1)
    match = four.line(1).matches[0]
    withdraw(four.arbitrator, match.crews[0], "Moved away")
    void(four.arbitrator, battle, Ruling("Never played", {}))
    assert four.campaign.finished_at is None

    repairing.unpair(four.arbitrator, four.round(1), four.round(1).version, match.fixture.pk)

    assert four.campaign.finished_at


def test_it_waits_for_two_who_joined_after_its_draft(duel):
    duel.draw_up(0)
    (match,) = duel.draft(1)
    late = [duel.found(name, faction=name) for name in ("Law", "Chaos")]
    duel.play_fixture(match)
    assert (duel.campaign.finished_at, selectors.needs_pairing(duel.round(1))) == (None, True)

    finale = duel.round(1)
    repairing.pair(duel.arbitrator, finale, finale.version, late, match.fixture.scenario)
    duel.play_round(1)

    assert duel.campaign.finished_at
