import pytest

from campaigns.core.access import actors_for
from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.play.battles import services as battles
from campaigns.play.crews import services as crews
from campaigns.site.todo import everything_for
from rosters.audit import differences
from rules.engine.refusal import Conflict, Refusal
from tests.boston import QUEST, Boston

GOAL_MET = {"goal_1": {"marks": 1}, "gains": {"caps": 100}}
NEXT_QUEST = {"quest": "complete", "quest-goals": {"goal_1": QUEST["goal_1"]}}


@pytest.fixture
def boston(db):
    return Boston("Sanctuary", "Castle")


def complete_a_quest(boston, *, approved=True):
    ours, theirs = boston.gangs
    game = boston.report(ours, theirs, winner=ours)
    boston.write_up(game, ours, record=GOAL_MET, **NEXT_QUEST)
    boston.write_up(game, theirs)
    if approved:
        battles.approve(boston.arbitrator, game)
    return game


def test_a_crew_goes_from_founding_to_retirement_and_on_to_a_legacy_crew(boston):
    ours = boston.gangs[0]
    story = []
    for _ in range(3):
        complete_a_quest(boston)
        totals = boston.totals(ours)
        story.append((totals["tier"], totals["caps"], ours.status))

    # Each game brings 100 Caps. Tier 2 costs 100, Tier 3 costs 200, and retiring is free.
    assert story == [(2, 135, "active"), (3, 35, "active"), (3, 135, "retired")]
    with pytest.raises(Refusal, match="active crews"):
        boston.report(*boston.gangs)
    (todo,) = everything_for(ours.owner, actors_for(ours.owner))
    assert todo.text == "Found a Legacy Crew to follow Sanctuary"

    veteran = {"veteran": boston.model(ours, "Ronnie").id, "leads": True}
    basket = [{"deal": "legacy", "values": veteran}]
    heirs = boston.found("Ronnie's Own", boston.actor_for(ours), ours, basket)

    assert boston.model(heirs, "Ronnie").is_a("Leader")
    assert (heirs.totals["tier"], heirs.totals["caps"], heirs.totals["xp"]) == (1, 250 - 35, 0)
    assert boston.model(ours, "Ronnie").active
    assert [differences(crew) for crew in boston.campaign.crews.all()] == [[], [], []]


def test_a_legacy_crew_waits_for_the_retirement_to_be_approved(boston):
    ours = boston.gangs[0]
    for approved in (True, True, False):
        complete_a_quest(boston, approved=approved)

    with pytest.raises(Conflict, match="must first approve"):
        boston.found("Heirs", boston.actor_for(ours), ours)


def test_only_ones_own_retired_crew_can_be_followed(boston):
    with pytest.raises(Refusal, match="own retired crew"):
        boston.found("Heirs", predecessor=boston.gangs[0])


def test_goals_typed_once_are_offered_to_the_next_crew(db):
    boston = Boston("Sanctuary")
    actor = boston.join()
    sequence = crews.found(actor, crews.Founding("Castle", "The Minutemen", actor.user))
    colonel = {"profile": "Colonel|Scoped Laser Musket", "name": "Ronnie"}
    boston.answer(
        sequence, "founding", {"add": [{"deal": "recruit", "values": colonel}], "done": True}
    )

    prompt = boston.answer(sequence, "home", "Combat Zone").prompt

    assert (prompt.input.options[0].label, prompt.input.options[0].detail) == (
        "Old Guns",
        "Win a game",
    )


def test_voiding_a_retirement_that_has_been_followed_leaves_the_crew_retired(boston):
    ours = boston.gangs[0]
    last_game = [complete_a_quest(boston) for _ in range(3)][-1]
    boston.found("Heirs", boston.actor_for(ours), ours)

    with pytest.raises(Conflict) as refused:
        void(boston.arbitrator, last_game, Ruling("Never played"))
    void(boston.arbitrator, last_game, Ruling("Never played", {}))

    assert refused.value.conflicts == (
        "Sanctuary would not have retired, but Heirs now play in their place.",
    )
    assert boston.roster(ours).status == "retired"


def test_voiding_a_tier_that_a_later_one_rests_on_is_a_conflict(boston):
    first_game, _ = complete_a_quest(boston), complete_a_quest(boston)

    with pytest.raises(Conflict) as refused:
        void(boston.arbitrator, first_game, Ruling("Never played"))

    assert any("has since completed another Quest" in text for text in refused.value.conflicts)
