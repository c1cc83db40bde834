from uuid import uuid4

import pytest

from campaigns.club.house_rules import services
from campaigns.club.setup.services import Settings, create_campaign
from campaigns.play.crews import holdings
from campaigns.play.crews import services as crews
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.site.simulation.league import League
from rosters.audit import differences
from rules.engine.refusal import Refusal
from rules.games import all_games
from rules.site.editing import NEW, table_form
from tests.club import Club
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db
SUMP = {"low": 0, "high": 0, "name": "Sump Lake", "income": 40}


def change(actor, service, *arguments):
    service(actor, actor.campaign.house_rules.version, *arguments)


def add_table(actor, prize, **head):
    rows = [{"low": 1, "high": 6, "name": "A find", **prize}]
    change(actor, services.set_table, NEW, {"name": "Scavenging", **head}, rows)


def set_territories(club, *more, **tunnels):
    form, table = table_form(club.campaign.game, "territories"), club.campaign.rulebook.territories
    rows = [form.row.values(row) | (tunnels if row.name == "Tunnels" else {}) for row in table.rows]
    change(club.arbitrator, services.set_table, "territories", {}, [*rows, *more])


def test_an_extra_step_pays_only_winners_and_only_from_now_on(club):
    vipers, harpies = club.gangs
    begun = club.report(vipers, harpies, winner=vipers)
    club.confirm(begun, vipers)
    add_table(club.arbitrator, {"counter": "credits", "amount": 50}, who="winners")
    club.write_up(begun, vipers)
    club.write_up(begun, harpies)

    club.fight(vipers, harpies, approved=False)

    assert (club.credits(vipers), club.credits(harpies)) == (700 + 20 + 20 + 50, 700 + 10 + 10)


def test_an_extra_step_gives_xp_and_an_item_and_leaves_retiring_open(club):
    vipers, harpies = club.gangs
    add_table(club.arbitrator, {"xp": 3, "item": "Autogun"})
    sequence = club.confirm(club.report(vipers, harpies, winner=vipers), vipers)
    pick = {"extra-0": club.model(vipers, "Sister").id}

    assert not club.fill(sequence, **pick).is_locked("retire")
    club.play(sequence)

    assert playthrough_for(sequence).script.steps[-1] == "Scavenging"
    assert club.xp(vipers, "Sister") == 13 + 1 + 3
    assert [(item.name, item.value, item.slots) for item in club.roster(vipers).stash] == [
        ("Autogun", 20, 1)
    ]


def test_a_job_gets_through_an_extra_step_and_a_loss_stops_at_the_floor():
    club = Club("Vipers")
    (vipers,) = club.gangs
    prize = {"counter": "credits", "amount": -9999, "xp": 1}
    add_table(club.arbitrator, prize, sequence="income", when="first")

    club.skip_cycle()

    assert club.credits(vipers) == 15 + 20 + 10
    assert club.xp(vipers, "Kid") == 1 + 2 + 1


def test_a_territory_on_no_die_face_joins_the_pool_and_pays():
    club = Club("Vipers")
    (vipers,) = club.gangs
    set_territories(club, SUMP)

    lake = holdings.add_to_pool(club.arbitrator, "Sump Lake", uuid4())
    with pytest.raises(Refusal, match="Sump Lake is in the pool"):
        change(club.arbitrator, services.reset_table, "territories")
    holdings.assign(club.arbitrator, lake, vipers, "A gift")
    club.skip_cycle()

    assert club.credits(vipers) == 700 + 15 + 20 + 40 + 10


def test_a_held_territory_keeps_its_name_but_totals_follow_its_worth():
    club = Club("Vipers")
    (vipers,) = club.gangs
    club.campaign.holdings.filter(holder=None).delete()

    with pytest.raises(Refusal, match="Tunnels is held by Vipers"):
        set_territories(club, name="Ducts")
    set_territories(club, reputation=2)

    assert club.totals(vipers)["reputation"] == 1 + 2
    assert differences(vipers) == []


def test_a_sequence_begun_before_a_territory_existed_can_finish(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.confirm(battle, vipers)
    set_territories(club, SUMP)
    holdings.assign(club.arbitrator, club.unclaimed("Sump Lake"), vipers, "A gift")

    club.write_up(battle, vipers)

    assert club.totals(vipers)["territories"] == 3


def test_added_profiles_and_gear_are_in_the_shop():
    club = Club()
    boss = {"cost": 100, "subtypes": ["Leader"]}
    change(club.arbitrator, services.set_entry, "outcasts-models", "Boss", boss)
    change(club.arbitrator, services.set_entry, "outcasts-gear", "Pipe", {"cost": 5})
    sequence = crews.found(club.arbitrator, crews.Founding("Strays", "Outcasts", None, "Sam"))
    orders = [
        {"deal": "recruit", "values": {"profile": "Boss", "name": "Mo"}},
        {"deal": "buy", "values": {"holder": "stash", "item": ["Outcasts|Pipe"]}},
    ]

    club.play(sequence, [11, 13, 35], founding={"add": orders, "done": True})

    assert club.credits(sequence.crew) == 1000 - 100 - 5


def a_seat(key):
    return create_campaign(UserFactory(), all_games()[key], Settings("Club"))


def test_a_fallout_crew_finds_an_item_as_a_rare_chem():
    actor = a_seat("fallout-factions")
    add_table(actor, {"item": "Fury"}, sequence="founding")

    crew = League(actor, 1).found(None, "Sam")

    assert list(crew.items.values_list("name", "category").filter(holder=None)) == [
        ("Fury", "Rare Chem")
    ]


def test_a_special_scenario_is_proposed_for_as_long_as_it_is_listed():
    actor = a_seat("blightmeer")
    proposed = actor.campaign.proposals.filter(name="Heist", kind="all_factions")

    change(actor, services.set_entry, "special-scenarios", "Heist", {"kind": "all_factions"})
    assert proposed.exists()
    change(actor, services.remove_entry, "special-scenarios", "Heist")
    assert not proposed.exists()
