from dataclasses import replace
from random import Random

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.play.rounds import drafting
from rules.engine.refusal import Conflict, Refusal
from tests.blightmeer import Blightmeer


class Drawn(Random):
    """A draw that comes out in the order of founding."""

    def sample(self, population, k):
        return list(population)[:k]


def rig_the_draw(night):
    night.arbitrator = replace(night.arbitrator, chance=Drawn())


def note(night):
    return night.campaign.game.specials.draft_note(drafting.peers(night.round(1), night.warbands))


def undo(night):
    drafting.undo_pick(night.arbitrator, night.round(1), night.round(1).version)


def test_most_wins_picks_first_and_the_order_follows_each_result_until_the_last_pick(four):
    law, other_law, chaos, underworld = four.warbands
    rig_the_draw(four)
    four.draw_up(0)
    four.win(underworld, law)
    assert four.open_draft(1) == [underworld, law, other_law, chaos]

    four.fight(chaos, other_law, approved=False)

    assert four.round(1).order == [str(each.pk) for each in (chaos, underworld, law, other_law)]
    assert four.round(1).picker == chaos


def test_opening_it_again_does_not_draw_again(six):
    six.draw_up(0)
    first = six.open_draft(1)

    assert [six.open_draft(1) for _ in range(3)] == [first] * 3
    six.pick(1)
    with pytest.raises(Conflict, match="under way"):
        six.open_draft(1)
    undo(six)
    assert six.open_draft(1) == first


@pytest.mark.parametrize(("head_to_head", "first"), [(False, "Law 1"), (True, "Chaos 1")])
def test_a_tie_goes_to_the_winner_between_them_only_if_agreed(four, head_to_head, first):
    law, _, chaos, underworld = four.warbands
    rig_the_draw(four)
    four.draw_up(0, head_to_head=head_to_head)
    four.win(chaos, law)
    four.win(law, underworld)

    assert four.open_draft(1)[0].name == first


def test_games_of_later_rounds_do_not_break_a_tie(duel):
    law, chaos = duel.warbands
    rig_the_draw(duel)
    duel.draw_up(0, 1, head_to_head=True)
    duel.play_fixture(duel.line(2).matches[0], winner=chaos)

    assert duel.open_draft(1) == [law, chaos]


def test_of_four_players_one_ahead_of_both_of_faction_a_chooses_between_them(four):
    law, other_law, chaos, underworld = four.warbands
    four.draw_up(0)
    four.win(chaos, law)
    four.open_draft(1)

    (choice,) = four.choices(1)
    assert {peer.name for peer in choice.opponents["Law"]} == {"Law 1", "Law 2"}
    assert "4-player rule" in note(four)
    four.pick(1, other_law)
    assert [set(m.crews) for m in four.draft(1)] == [{chaos, other_law}, {law, underworld}]


def test_the_four_player_rule_is_not_for_five(four):
    four.warbands.append(four.found("Chaos 2", faction="Chaos"))
    four.draw_up(0)
    four.win(four.warbands[3], four.warbands[0])
    four.open_draft(1)

    assert note(four) == ""


def test_illegal_picks_are_refused(six):
    law, other_law, chaos, other_chaos, underworld, _ = six.warbands
    rig_the_draw(six)
    six.draw_up(0)
    fixtures = {fixture.kind: fixture.pk for fixture in six.round(1).fixtures.all()}

    def pick(kind, *opponents):
        round_, ids = six.round(1), [str(crew.pk) for crew in opponents]
        drafting.pick(six.arbitrator, round_, round_.version, fixtures[kind], ids)

    with pytest.raises(Conflict):
        pick("law_vs_chaos", chaos)
    six.open_draft(1)
    assert [choice.kind.name for choice in six.choices(1)] == ["Law vs Chaos", "Underworld vs Law"]
    with pytest.raises(Refusal, match="no seat for Law"):
        pick("chaos_vs_underworld", chaos, underworld)
    for opponents in ([], [law], [other_law], [underworld], [chaos, other_chaos], [chaos, chaos]):
        with pytest.raises(Refusal, match="one opponent of Chaos"):
            pick("law_vs_chaos", *opponents)

    pick("law_vs_chaos", chaos)
    with pytest.raises(Refusal, match="not left"):
        pick("law_vs_chaos", other_chaos)
    pick("underworld_vs_law", underworld)
    with pytest.raises(Refusal, match="no match yet"):
        pick("chaos_vs_underworld", underworld)


def test_only_the_arbitrator_picks_for_an_absentee_and_can_undo_it(four):
    four.draw_up(0)
    first, second, *_ = four.open_draft(1)

    with pytest.raises(PermissionDenied):
        four.pick(1, actor=four.actor_for(second))
    four.pick(1, actor=four.arbitrator)
    (made,) = four.line(1).matches
    assert made.crews[0] == first
    with pytest.raises(Conflict, match="not finished"):
        four.set_up(*made.crews)

    four.pick(1)
    undo(four)
    assert four.line(1).matches == [made]
    undo(four)
    assert (four.round(1).picker, len(four.line(1).waiting)) == (first, 2)
    with pytest.raises(Conflict):
        undo(four)


def test_a_pick_whose_game_has_begun_cannot_be_undone(duel):
    duel.draw_up(0)
    duel.set_up(*duel.draft(1)[0].crews)

    with pytest.raises(Conflict, match="Call it off"):
        undo(duel)


def test_an_all_factions_pick_takes_one_of_each(db):
    night = Blightmeer("Law", "Chaos", "Chaos", "Underworld", "Underworld")
    law, chaos, other_chaos, underworld, other_underworld = night.warbands
    rig_the_draw(night)
    night.draw_up(0)
    night.open_draft(1)

    assert [choice.kind.name for choice in night.choices(1)] == ["All Factions"]
    night.pick(1, other_chaos, underworld)

    assert {match.fixture.scenario.name: match.crews for match in night.draft(1)} == {
        "Secure the Artifact": [law, other_chaos, underworld],
        "Coup": [chaos, other_underworld],
    }


def test_an_ordinary_round_has_no_draft(duel):
    duel.draw_up(1)

    with pytest.raises(Refusal, match="no draft"):
        duel.open_draft(1)
