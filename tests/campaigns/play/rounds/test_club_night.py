"""A schedule on a night when the next game starts before the last is approved."""

from importlib import import_module
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.models import Side
from campaigns.play.battles import meetings, reporting
from campaigns.play.battles import services as battles
from campaigns.play.battles.selectors import review
from campaigns.play.rounds import planning
from rules.engine.refusal import Refusal
from tests.api.caller import Caller
from tests.blightmeer import line_of
from tests.campaigns.play.rounds.test_support import SELLSWORD, agents, support
from tests.club import Club
from tests.tables import Mine


def test_support_counts_a_win_that_awaits_approval_and_says_so(duel):
    duel.draw_up(2)
    duel.fight(*duel.warbands, approved=False)

    battle = duel.set_up(*duel.warbands)

    assert support(duel, battle) == [0, 15]
    assert review(battle).unusual == [
        "The win in game 1 is counted, though it is not approved yet."
    ]


def test_a_warband_that_spent_support_on_a_win_since_amended_gets_ready_again(duel):
    law, chaos = duel.warbands
    duel.draw_up(2)
    won = duel.fight(law, chaos, approved=False)
    battle = duel.set_up(law, chaos)
    duel.get_ready(battle, chaos, henchmen=1)
    assert duel.gold(chaos) == 40 - (20 - 15)

    duel.amend(won, chaos)

    assert support(duel, battle) == [15, 0]
    assert chaos.owner.notices.filter(text__contains="Get ready again").exists()
    gold = duel.gold(chaos)
    duel.play(meetings.get_ready(duel.actor_for(chaos), battle, chaos))
    assert duel.gold(chaos) == gold - 15


def test_a_disputed_or_voided_win_gives_no_support(duel):
    law, chaos = duel.warbands
    duel.draw_up(2)
    won = duel.report(law, chaos, winner=law)
    battle = duel.set_up(law, chaos)

    battles.dispute(duel.actor_for(chaos), won, chaos, "We won")
    assert support(duel, battle) == [0, 0]
    void(duel.arbitrator, won, Ruling("Never played", {}))
    assert support(duel, battle) == [0, 0]


def test_an_agent_at_one_table_cannot_be_hired_for_an_extra_game_at_another(four):
    law, other_law, chaos, underworld = four.warbands
    four.draw_up(1)
    four.fight(law, chaos)
    four.fight(law, chaos)
    four.fight(other_law, underworld)
    four.fight(other_law, underworld)
    first, second = four.set_up(law, chaos), four.set_up(other_law, underworld)

    four.get_ready(first, law, SELLSWORD)

    assert agents(four, second, other_law)[SELLSWORD].barred == "Hired by Law 1"
    four.fight(law, chaos)
    assert not agents(four, second, other_law)[SELLSWORD].barred


def test_a_winner_who_never_got_ready_cannot_name_an_agent_that_another_table_hired(four):
    law, other_law, chaos, underworld = four.warbands
    four.draw_up(0)
    for winner in (law, law, other_law):
        four.win(winner, chaos)
    four.open_draft(1)
    four.pick(1, chaos)
    four.pick(1, underworld)
    four.get_ready(four.set_up(law, chaos), law, SELLSWORD)
    battle = four.report(other_law, underworld, winner=other_law)

    with pytest.raises(Refusal, match="Hired by Law 1"):
        four.write_up(battle, other_law, **{"agent-used": SELLSWORD})


@pytest.fixture
def forfeited(duel):
    law, chaos = duel.warbands
    duel.draw_up(0, 0)
    duel.draft(1)
    outcome = reporting.Outcome([law], is_forfeit=True)
    battles.approve(duel.arbitrator, reporting.report(duel.arbitrator, [law, chaos], outcome))
    return duel


def special_wins(night):
    return [row.figures.get("special_wins", 0) for row in night.standings().values()]


def test_a_forfeited_special_scenario_is_a_special_win(forfeited):
    assert special_wins(forfeited) == [1, 0]


def test_a_played_special_is_one_special_win_and_an_ordinary_game_none(duel):
    duel.draw_up(1)
    duel.fight(*duel.warbands)
    assert special_wins(duel) == [0, 0]

    duel.draft(2)
    duel.fight(*duel.warbands)

    assert special_wins(duel) == [1, 0]


def test_the_first_releases_forfeits_are_counted_in_its_database(forfeited):
    Side.objects.update(tallies={})

    migration = import_module("campaigns.migrations.0004_tally_special_forfeits")
    migration.tally(apps, SimpleNamespace(connection=connection))

    assert special_wins(forfeited) == [1, 0]


def early(kind):
    """A campaign with a round robin of four, and its first match of round 2."""
    club = kind("A", "B", "C", "D")
    planning.set_length(club.arbitrator, [3])
    planning.start(club.arbitrator)
    return club, line_of(club, 2).matches[0]


def played_as(match):
    match.fixture.refresh_from_db()
    return match.fixture.battle


@pytest.mark.parametrize("is_extra", [True, False])
def test_a_game_ahead_of_its_round_is_asked_whether_it_is_that_match(db, visit, is_extra):
    club, match = early(Club)
    one, other = match.crews
    client, url = visit(one.owner), reverse("report", args=[club.campaign.pk])
    form = {"id": uuid4(), "crew": one.pk, "opponent": other.pk, "result": "won"}
    form["stake"] = "nothing"

    asked = client.post(url, form).context["form"]
    client.post(url, form | {"fixture": "extra" if is_extra else match.fixture.pk})

    assert "match of round 2, played early, or an extra" in asked.errors["fixture"][0]
    assert played_as(match) == (None if is_extra else club.campaign.battles.get())


def test_the_api_asks_too(db):
    club, match = early(Club)
    caller, path = Caller(club.arbitrator.user), f"campaigns/{club.campaign.pk}/battles/"
    body = {"crews": [crew.pk for crew in match.crews], "winners": []}

    assert list(caller.post(path, body, expect=400)) == ["fixture"]
    caller.post(path, body | {"is_extra": True})

    assert played_as(match) is None


def test_a_table_asks_too_as_it_is_filed(db, visit):
    mine, match = early(Mine)
    hosted = mine.finished(*match.crews)
    client, url = visit(match.crews[0].owner), reverse("file_table", args=[hosted.pk])
    form = {"version": hosted.table.version}

    assert "Which Act was this?" in client.get(hosted.get_absolute_url()).text
    assert client.post(url, form).status_code == 400
    client.post(url, form | {"fixture": match.fixture.pk})

    assert played_as(match) == mine.campaign.battles.get()
