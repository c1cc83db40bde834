from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.corrections.voiding import void
from campaigns.play.battles import meetings, reporting, results
from campaigns.play.battles import services as battles
from campaigns.play.crews import services as crews
from campaigns.play.rounds.fixtures import EXTRA
from rules.engine.refusal import Refusal
from tests.blightmeer import NO_AGENT
from tests.club import LINE_UP
from tests.each_game import in_each_game
from tests.pages.routes.world import arguments_by_route
from tests.twins import rosters
from tests.week_two import AS_IF


def record_of(club, crew):
    return club.standings()[crew.name].form


@in_each_game
def test_a_typed_opponent_is_fought_and_neither_ranked_nor_waited_for(db, visit, start):
    club = start()
    own = club.gangs[0]
    outsiders = crews.name_opponent(club.actor_for(own), "Enforcers")
    assert crews.name_opponent(club.arbitrator, "enforcers") == outsiders
    browser = visit(club.arbitrator.user)
    if club.campaign.game.meeting:
        set_up = club.set_up(own, outsiders)
        assert browser.get(set_up.get_absolute_url()).status_code == 200
        club.play(meetings.get_ready(club.arbitrator, set_up, own))

    battle = club.report(own, outsiders, winner=own)
    club.write_up(battle, own, **{"agent-used": NO_AGENT})
    battles.approve(club.arbitrator, battle)

    assert record_of(club, own) == ["won"]
    assert "Enforcers" not in club.standings()
    pages = [each.get_absolute_url() for each in (outsiders, battle, club.campaign)]
    pages += [reverse(name, args=[club.campaign.pk]) for name in ("standings", "desk", "people")]
    assert {browser.get(page).status_code for page in pages} == {200}
    ids = {"crew_id": outsiders.pk, "battle_id": battle.pk, "campaign_id": club.campaign.pk}
    for name, keys in arguments_by_route().items():
        if keys and set(keys) <= ids.keys():
            url = reverse(name, kwargs={key: ids[key] for key in keys})
            assert browser.get(url).status_code < 500
    club.amend(battle, outsiders, ruling=AS_IF)
    assert record_of(club, own) == ["lost"]


def test_a_non_player_gang_has_no_ground_and_holds_up_no_cycle(club):
    founding = crews.Founding("Enforcers", "House Escher", None, is_non_player=True)
    queen = {"deal": "recruit", "values": {"profile": LINE_UP["Queen"], "name": "Queen"}}
    sequence = crews.found(club.arbitrator, founding)
    club.play(sequence, [11, 13], founding={"add": [queen], "done": True})

    club.end_cycle()

    assert not sequence.crew.holdings.exists()
    assert {turn.crew for turn in club.cycle.turns.all()} == set(club.gangs)


@pytest.mark.parametrize("is_allowed", [False, True])
def test_a_non_player_takes_a_stake_only_on_the_arbitrators_word(club, is_allowed):
    vipers, outsiders = club.gangs[0], crews.name_opponent(club.arbitrator, "Enforcers")
    club.campaign.holdings.filter(holder=None).delete()
    tunnels = vipers.holdings.get(name="Tunnels")
    allowed = reporting.Outcome([outsiders], tunnels, stake_winner=outsiders)
    with pytest.raises(Refusal, match="Only the arbitrator"):
        reporting.report(club.actor_for(vipers), [vipers, outsiders], allowed)

    outcome = allowed if is_allowed else reporting.Outcome([outsiders], tunnels)
    battle = reporting.report(club.arbitrator, [vipers, outsiders], outcome)
    club.write_up(battle, vipers)
    battles.approve(club.arbitrator, battle)

    tunnels.refresh_from_db()
    assert tunnels.holder == (outsiders if is_allowed else vipers)


@in_each_game
def test_a_bare_result_counts_at_once_and_touches_no_roster_even_when_corrected(db, visit, start):
    club = start()
    (own, other, *_), before = club.gangs, rosters(club.campaign)
    past, key = results.Past([own, other], reporting.Outcome([own])), uuid4()

    battle = results.record_one(club.arbitrator, past, key, EXTRA)
    results.record_one(club.arbitrator, past, key, EXTRA)

    assert record_of(club, own) == ["won"]
    browser = visit(club.arbitrator.user)
    pages = (battle.get_absolute_url(), reverse("amend", args=[battle.pk]))
    assert {browser.get(page).status_code for page in pages} == {200}
    club.amend(battle, other)
    assert record_of(club, own) == ["lost"]
    void(club.arbitrator, battle, AS_IF)
    assert record_of(club, own) == []
    assert rosters(club.campaign) == before
