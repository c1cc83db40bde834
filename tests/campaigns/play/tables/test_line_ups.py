"""Who sits down at a campaign's table."""

import pytest
from django.urls import reverse

from campaigns.club.house_rules.services import change_house_rules
from campaigns.play.battles import services as battles
from rosters.audit import differences
from rosters.models import Crew
from rules.engine.refusal import Conflict
from tests.tables import Mine, begun, character, move

pytestmark = pytest.mark.django_db


@pytest.fixture
def mine():
    return Mine("Diggers", "Guards")


def filed_with_a_death(mine):
    hosted = mine.host(*mine.gangs)
    table = begun(hosted.table)
    move(table, f"health_{character(table, 'Guards 2').id}_dead")
    move(table, "call_it")
    return mine.file(hosted)


def seated_guards(mine):
    return [who.name for who in mine.host(*mine.gangs).table.scene().state.characters[2:]]


def test_a_character_who_died_misses_the_next_act_before_the_first_is_written_up(mine):
    first = filed_with_a_death(mine)

    second = mine.host(*mine.gangs)

    assert [who.name for who in second.table.scene().state.characters[2:]] == ["Guards 1"]
    move(begun(second.table), "call_it")
    for crew in mine.gangs:
        mine.write_up(first, crew)
    battles.approve(mine.arbitrator, first)
    mine.settle(second)
    assert [who.count("acts_played") for who in mine.roster(mine.gangs[1]).everyone] == [2, 1]
    assert [differences(crew) for crew in mine.campaign.crews.all()] == [[], []]


def test_the_dead_play_on_where_a_house_rule_says_so(mine):
    change_house_rules(mine.arbitrator, 1, numbers={"deaths_last": False})
    filed_with_a_death(mine)

    assert seated_guards(mine) == ["Guards 1", "Guards 2"]


def test_an_act_reported_by_hand_is_written_up_before_the_next_is_laid(mine):
    battle = mine.report(*mine.gangs)
    mine.write_up(battle, mine.gangs[0])

    with pytest.raises(Conflict, match="Guards must first finish Act 1"):
        mine.host(*mine.gangs)
    mine.write_up(battle, mine.gangs[1])

    assert seated_guards(mine) == ["Guards 1", "Guards 2"]


def test_a_crew_that_disputes_a_report_is_not_held_up_by_it(mine):
    battle = mine.report(*mine.gangs)
    mine.write_up(battle, mine.gangs[0])
    battles.dispute(mine.arbitrator, battle, mine.gangs[1], "We never played.")

    assert seated_guards(mine) == ["Guards 1", "Guards 2"]


@pytest.mark.parametrize(
    ("faction", "seat"),
    [("Breakers", "breakers"), ("Black Squadron", "security"), ("Loyalists", "security")],
)
def test_a_players_crew_is_offered_the_seat_of_its_allegiance(mine, visit, faction, seat):
    crew = mine.gangs[0]
    Crew.objects.filter(pk=crew.pk).update(faction=faction)

    page = visit(crew.owner).get(reverse("host_table", args=[mine.campaign.pk]))

    assert [field.name for field in page.context["form"] if field.initial == crew] == [seat]
