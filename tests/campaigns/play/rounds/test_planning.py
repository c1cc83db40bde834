from collections import Counter

import pytest

from campaigns.play.rounds import planning
from rosters.audit import differences
from rules.engine.refusal import Conflict, Refusal
from tests.blightmeer import Blightmeer


def pick(night, picks, **options):
    planning.pick_scenarios(night.arbitrator, night.outline().plan.version, picks, **options)


def picked(night):
    return {slot.key: slot.scenario and slot.scenario.name for slot in night.outline().slots}


def test_six_players_at_standard_length(six):
    standard = six.campaign.game.specials.lengths(6, six.campaign.rulebook)["Standard"]

    six.draw_up(*standard)

    kinds = [each.kind for each in six.campaign.rounds.all()]
    assert kinds == ["ordinary"] * 5 + ["special"] + ["ordinary"] * 5 + ["finale"]
    for block in (range(1, 6), range(7, 12)):
        assert len({frozenset(m.crews) for n in block for m in six.line(n).matches}) == 15
    needed = Counter(match.kind for n in (6, 12) for match in six.line(n).waiting)
    assert needed == {"Law vs Chaos": 2, "Chaos vs Underworld": 2, "Underworld vs Law": 2}


def test_each_obstacle_is_named_until_it_is_cleared(db):
    night = Blightmeer("Law")
    assert night.outline().obstacles == [
        "At least two warbands are needed.",
        "The length is not chosen.",
    ]

    planning.set_length(night.arbitrator, [1])
    second = night.found("Zealots", faction="Law")
    (uneven,) = night.outline().obstacles
    assert "2 Law, 0 Chaos and 0 Underworld" in uneven
    with pytest.raises(Refusal, match="within one player"):
        planning.start(night.arbitrator)

    planning.change_faction(night.actor_for(second), second, "Chaos")
    assert night.outline().obstacles == ["Round 2 needs 1 more Law vs Chaos scenario."]
    assert differences(second) == []

    pick(night, {}, fill=True)
    assert night.outline().obstacles == []


def test_it_cannot_finish_or_take_a_game_with_a_scenario_missing(duel):
    planning.set_length(duel.arbitrator, [1, 1])
    pick(duel, {}, fill=True)
    pick(duel, {duel.outline().slots[1].key: None})

    with pytest.raises(Refusal, match="Round 4 needs 1 more Law vs Chaos scenario"):
        planning.start(duel.arbitrator)
    with pytest.raises(Conflict, match="set-up"):
        duel.fight(*duel.warbands)
    assert not duel.campaign.rounds.exists()


def test_picks_survive_a_change_of_length(duel):
    own = planning.propose(duel.join(), "The Bridge", "law_vs_chaos")
    planning.set_length(duel.arbitrator, [6, 6, 6])
    pick(duel, {duel.outline().slots[-1].key: own.pk}, fill=True)
    long = picked(duel)

    planning.set_length(duel.arbitrator, [3, 3])
    assert list(picked(duel).values()) == ["The Blight", "The Blight"]
    pick(duel, {})
    planning.set_length(duel.arbitrator, [2, 2, 2])

    assert picked(duel) == long
    planning.start(duel.arbitrator)
    assert duel.line(9).waiting[0].fixture.scenario == own


def test_a_pick_must_be_current_and_of_the_slots_type(duel):
    planning.set_length(duel.arbitrator, [1])
    (slot,) = duel.outline().slots

    with pytest.raises(Refusal, match="not a Law vs Chaos scenario"):
        pick(duel, {slot.key: duel.campaign.proposals.get(name="Coup").pk})
    pick(duel, {}, fill=True)
    with pytest.raises(Conflict):
        planning.pick_scenarios(duel.arbitrator, 0, {slot.key: None})
    assert picked(duel) == {slot.key: "The Blight"}


def test_a_proposal_needs_a_known_type_and_a_new_name(duel):
    with pytest.raises(Refusal, match="not a type"):
        planning.propose(duel.arbitrator, "The Bridge", "law_vs_law")
    with pytest.raises(Refusal, match="already been proposed"):
        planning.propose(duel.arbitrator, "coup", "law_vs_chaos")


def test_a_custom_length_has_one_to_three_special_rounds(duel):
    for blocks, initials in (([0], "f"), ([2], "oof"), ([1, 0, 2], "ossoof")):
        planning.set_length(duel.arbitrator, blocks)
        assert "".join(kind[0] for kind in duel.outline().rounds) == initials
    for blocks in ([], [1, 1, 1, 1], [-1], [51]):
        with pytest.raises(Refusal):
            planning.set_length(duel.arbitrator, blocks)


def test_starting_draws_the_agents_and_closes_the_set_up(db):
    night = Blightmeer("Law", "Chaos", numbers={})
    night.draw_up(1)

    for faction in night.campaign.rulebook.factions.values():
        assert sum(agent.in_campaign for agent in faction.agents.values()) == 2
    for service, *arguments in (
        (planning.start,),
        (planning.set_length, [2]),
        (planning.pick_scenarios, 1, {}),
        (planning.change_faction, night.warbands[0], "Underworld"),
    ):
        with pytest.raises(Conflict, match="already been drawn up"):
            service(night.arbitrator, *arguments)
