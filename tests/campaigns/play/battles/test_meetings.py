import pytest

from campaigns.core.access import actors_for
from campaigns.corrections.voiding import call_off
from campaigns.play.battles import meetings, reporting
from campaigns.play.battles import services as battles
from campaigns.play.battles.services import sides_of
from campaigns.site.todo import everything_for
from rules.engine.refusal import Conflict, Refusal
from tests.boston import Boston

STIMPAK = {"chems": {"add": [{"deal": "chem", "values": {"chem": ["Stimpak"]}}], "done": True}}


@pytest.fixture
def boston(db):
    return Boston("Sanctuary", "Castle")


def test_a_result_lands_on_the_game_that_was_set_up(boston):
    ours, theirs = boston.gangs
    game = boston.set_up(ours, theirs)

    reported = boston.report(theirs, ours, winner=theirs, location="Diamond City")

    assert (reported, reported.status) == (game, "reported")
    assert reported.details["location"] == "Diamond City"
    assert boston.campaign.battles.count() == 1


def test_chems_bought_beforehand_are_paid_for_and_gone_after_the_game(boston):
    ours, theirs = boston.gangs
    boston.get_ready(boston.set_up(ours, theirs), ours, **STIMPAK)
    assert [dose.name for dose in boston.roster(ours).stash] == ["Stimpak"]

    boston.write_up(boston.report(ours, theirs), ours)

    assert (boston.roster(ours).stash, boston.totals(ours)["caps"]) == ([], 135 - 9)


def test_calling_a_game_off_gives_back_what_was_spent(boston):
    ours, theirs = boston.gangs
    before, game = boston.roster(ours), boston.set_up(ours, theirs)
    boston.get_ready(game, ours, **STIMPAK)

    call_off(boston.actor_for(theirs), game)

    assert (game.status, boston.roster(ours)) == ("void", before)


def test_a_game_with_a_result_cannot_be_called_off_or_got_ready_for(boston):
    ours, theirs = boston.gangs
    game = boston.report(ours, theirs)

    with pytest.raises(Conflict, match="cannot be called off"):
        call_off(boston.actor_for(theirs), game)
    with pytest.raises(Conflict, match="too late"):
        boston.get_ready(game, theirs)


def bench(boston, crew, *names):
    return {"line-up": {boston.model(crew, name).id: {"plays": False} for name in names}}


def leg_up(boston, game, crew):
    game.refresh_from_db()
    return dict(meetings.briefings(game, sides_of(game))[crew.pk].entries)


def test_the_leg_up_follows_both_line_ups_whoever_gets_ready_first(boston):
    ours, theirs = boston.gangs
    game = boston.set_up(ours, theirs)

    boston.get_ready(game, ours, **bench(boston, ours, "Ronnie", "Jun"))
    assert leg_up(boston, game, ours)["Leg-Up"] == "1 Bonus Ploy and 3 Caps of Common Chems"
    boston.get_ready(game, theirs, **bench(boston, theirs, "Sturges"))

    assert leg_up(boston, game, ours)["Reputation"] == "62 against 95"
    assert leg_up(boston, game, ours)["Leg-Up"] == "0 Bonus Ploys and 33 Caps of Common Chems"


@pytest.mark.parametrize(("sat_out", "owed"), [([], 0), (["Jun"], 7), (["Ronnie"], 9)])
def test_chems_bought_on_a_leg_up_are_owed_for_if_the_opponent_fields_less(boston, sat_out, owed):
    """95 against 115 gives 20 Caps, which pay for a Stimpak at 9. Against 97 they would be 2."""
    ours, theirs = boston.gangs
    game = boston.set_up(ours, theirs)
    boston.get_ready(game, ours, **bench(boston, ours, "Sturges"), **STIMPAK)
    assert boston.totals(ours)["caps"] == 135

    boston.report(ours, theirs)
    boston.write_up(game, theirs, record={name: {"ended": "sat_out"} for name in sat_out})

    assert boston.roster(ours).count("debt") == owed


def test_a_side_still_getting_ready_finishes_that_before_its_story_phase(boston):
    ours, theirs = boston.gangs
    game = boston.set_up(ours, theirs)
    getting_ready = meetings.get_ready(boston.actor_for(theirs), game, theirs)
    boston.report(ours, theirs)

    assert boston.confirm(game, theirs) == getting_ready
    boston.play(getting_ready)
    assert boston.confirm(game, theirs).kind == "battle"


def test_returning_a_report_leaves_what_was_done_beforehand(boston):
    ours, theirs = boston.gangs
    boston.get_ready(boston.set_up(ours, theirs), ours, **STIMPAK)
    game = boston.fight(ours, theirs, approved=False)

    battles.send_back(boston.arbitrator, game, "Check the Caps")

    statuses = dict(ours.sequences.filter(battle=game).values_list("kind", "status"))
    assert statuses == {"preparing": "finished", "battle": "reopened"}


def test_a_crew_is_set_up_for_one_game_at_a_time(boston):
    ours, theirs = boston.gangs
    third = boston.found("Quincy")
    boston.set_up(ours, theirs)

    with pytest.raises(Conflict, match="already set up as Game 1"):
        boston.set_up(theirs, ours)
    with pytest.raises(Conflict, match="Report it or call it off"):
        boston.report(ours, third)


def test_a_game_with_no_result_cannot_be_confirmed_or_approved(boston):
    game = boston.set_up(*boston.gangs)

    with pytest.raises(Conflict, match="no result yet"):
        boston.confirm(game, boston.gangs[0])
    with pytest.raises(Conflict, match="no result yet"):
        battles.approve(boston.arbitrator, game)


def test_both_players_are_reminded_of_a_game_that_is_set_up(boston):
    boston.set_up(*boston.gangs)
    user = boston.gangs[1].owner

    (todo,) = everything_for(user, actors_for(user))

    assert todo.text == "Get ready for, then report, your game against Sanctuary"


@pytest.mark.parametrize(
    ("details", "field"),
    [
        ({"location": "Concord"}, "details.location"),
        ({"outcomes": "Land Grab"}, "details.attacker"),
        ({"weather": "Radstorm"}, "details"),
    ],
)
def test_details_that_make_no_sense_are_refused(boston, details, field):
    with pytest.raises(Refusal) as refused:
        boston.report(*boston.gangs, **details)

    assert refused.value.field == field
    assert not boston.campaign.battles.exists()


def test_a_game_is_between_two_crews(boston):
    with pytest.raises(Refusal, match="between 2 different crews"):
        boston.report(*boston.gangs, boston.found("Quincy"))


def test_a_game_with_nothing_to_do_beforehand_is_not_set_up(club):
    with pytest.raises(Refusal, match="nothing to do beforehand"):
        reporting.set_up(club.arbitrator, club.gangs, {})


def test_a_game_that_is_only_set_up_is_no_pending_report(boston, visit):
    ours, theirs = boston.gangs
    boston.set_up(ours, theirs)

    assert not boston.standings()[ours.name].pending
    assert "is set up, and has no result yet" in visit(ours.owner).get(ours.get_absolute_url()).text
    boston.report(ours, theirs)
    assert boston.standings()[ours.name].pending


def test_an_answer_that_no_longer_fits_is_refused_without_its_internal_key(boston):
    ours, theirs = boston.gangs
    sequence = meetings.get_ready(boston.actor_for(ours), boston.set_up(ours, theirs), ours)

    with pytest.raises(Refusal) as refusal:
        boston.answer(sequence, "line-up", {boston.model(ours, "Jun").id: {"sat_out": True}})

    assert "sat_out" not in refusal.value.message
