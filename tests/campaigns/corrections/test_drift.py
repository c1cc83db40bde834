"""A later release's code may play old answers otherwise. No correction posts that difference."""

import pytest
from django.urls import reverse

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.models import Notice
from rules.engine.play import Play
from rules.engine.refusal import Conflict, Refusal
from tests.week_two import AS_IF

pytestmark = pytest.mark.django_db


@pytest.fixture
def drift(monkeypatch):
    """`drift()` makes every payment of credits 7 more than it was."""
    adjust = Play.adjust

    def more(play, counter, by, *rest):
        adjust(play, counter, by + 7 * (counter == "credits" and by > 0), *rest)

    return lambda: monkeypatch.setattr(Play, "adjust", more)


def purses(club):
    return [*map(club.credits, club.gangs)]


def test_amending_a_scenarios_name_says_so_first_and_posts_none_of_it(club, drift):
    battle = club.fight(*club.gangs)
    drift()

    with pytest.raises(Conflict):
        club.amend(battle, club.gangs[0], scenario="Turf War")
    effects = club.amend(battle, club.gangs[0], scenario="Turf War", ruling=AS_IF)

    assert (purses(club), battle.scenario) == ([720, 710], "Turf War")
    assert ["would not have changed it" in each.text for each in effects.by_hand] == [True, True]


def test_another_winner_is_recorded_and_what_it_would_do_is_left_to_the_hand(club, drift):
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies)
    drift()

    effects = club.amend(battle, harpies, ruling=AS_IF)

    assert (purses(club), club.standings()["Harpies"].figures["won"]) == ([720, 710], 1)
    advice = {each.crew: each.text for each in effects.by_hand}
    assert "no longer replays" in advice[vipers]
    assert "adjust by hand: -10 credits; -1 Reputation" in advice[vipers]
    notices = Notice.objects.filter(user=club.arbitrator.user, text__contains="no longer replays")
    assert {each.url for each in notices} == {reverse("adjust", args=[g.pk]) for g in club.gangs}


def test_voiding_takes_back_what_was_stored_and_leaves_a_drifted_income_alone(club, drift):
    battle = club.fight(*club.gangs)
    club.skip_cycle()
    before = purses(club)
    drift()

    effects = void(club.arbitrator, battle, AS_IF)

    assert purses(club) == [before[0] - 20, before[1] - 10]
    assert [each.crew for each in effects.by_hand] == [club.gangs[0]]


def test_a_drifted_sequence_is_not_reopened(club, drift):
    battle = club.fight(*club.gangs)
    drift()

    with pytest.raises(Refusal, match="Adjust the roster by hand"):
        club.amend(battle, club.gangs[0], reopen=club.gangs[:1], ruling=Ruling("A slip"))
