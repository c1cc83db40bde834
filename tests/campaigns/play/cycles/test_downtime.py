"""Downtime's 250 credits, for a player who is away; and a season whose length is changed."""

import pytest
from django.core.management import call_command
from django.urls import reverse

from campaigns.club.house_rules.services import change_house_rules
from campaigns.play.cycles import allowance
from campaigns.play.cycles.foresight import foreseen_defaults
from rules.engine.refusal import Conflict
from tests.club import Club

pytestmark = pytest.mark.django_db
RECRUIT = {"deal": "recruit", "values": {"profile": "Escher Gang Sister", "name": "Tot"}}  # 40


@pytest.fixture
def resting():
    club = Club("Vipers", "Harpies", numbers={"occupation_cycles": 1})
    club.skip_cycle()
    return club


@pytest.fixture
def rested(resting):
    resting.skip_cycle()
    return resting


def left(club, gang):
    return club.roster(gang).count("allowance")


def spend(club, gang):
    return allowance.spend(club.actor_for(gang), gang)


def set_lengths(club, **numbers):
    club.campaign.refresh_from_db()
    change_house_rules(club.arbitrator, club.campaign.house_rules.version, numbers=numbers)


def play_out(club):
    while club.cycle:
        club.skip_cycle()
    return [cycle.phase for cycle in club.campaign.cycles.all()]


def test_the_preview_says_that_they_will_wait(resting):
    resting.end_cycle()

    preview = foreseen_defaults(resting.cycle, resting.gangs[0].turns.latest("pk"))

    assert "250 Downtime credits wait for the player, until the gang's next battle." in preview


def test_they_wait_for_the_player_who_is_told_and_spends_them_from_the_roster(rested, visit):
    vipers = rested.gangs[0]
    client, stash = visit(vipers.owner), rested.credits(vipers)
    assert "Spend your 250 Downtime credits" in vipers.owner.notices.first().text
    assert "250 Downtime credits are waiting" in client.get(vipers.get_absolute_url()).text

    client.post(reverse("spend_allowance", args=[vipers.pk]))
    rested.play(vipers.sequences.get(kind="spending"), spend={"add": [RECRUIT], "done": True})

    assert (left(rested, vipers), rested.credits(vipers)) == (210, stash)
    assert rested.totals(vipers)["rating"] == 340
    rested.play(spend(rested, vipers), spend={"add": [RECRUIT], "done": True})
    assert left(rested, vipers) == 170
    call_command("audit")


def test_they_are_lost_at_the_gangs_next_battle_even_with_a_basket_open(rested):
    vipers, harpies = rested.gangs
    trip = spend(rested, vipers)
    rested.answer(trip, "spend", {"add": [RECRUIT]})

    battle = rested.report(vipers, harpies)
    with pytest.raises(Conflict, match="has fought battle 1"):
        rested.play(trip, spend={"done": True})
    rested.write_up(battle, vipers)

    assert (left(rested, vipers), rested.totals(vipers)["rating"]) == (0, 300)


def test_a_phase_that_is_over_does_not_come_back_when_it_is_made_longer():
    club = Club("Vipers")
    for _ in range(3):
        club.skip_cycle()

    set_lengths(club, occupation_cycles=4)

    assert play_out(club) == ["occupation"] * 3 + ["downtime"] + ["takeover"] * 3
    assert left(club, club.gangs[0]) == 250


@pytest.mark.parametrize(("length", "played"), [(1, 2), (4, 4)])
def test_the_present_phase_can_be_stretched_or_cut_short_but_skips_no_downtime(length, played):
    club = Club("Vipers")
    club.skip_cycle()

    set_lengths(club, occupation_cycles=length, takeover_cycles=1)

    assert play_out(club) == ["occupation"] * played + ["downtime", "takeover"]
