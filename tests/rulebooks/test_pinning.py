"""A release that changes the shipped data changes nothing that was begun before it."""

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from campaigns import tasks
from campaigns.club.house_rules.services import change_house_rules
from campaigns.models import Notice
from campaigns.play.battles import services as battles
from campaigns.play.crews import services as crews
from campaigns.transfer.exports.restoring import import_campaign
from campaigns.transfer.exports.writing import export_campaign
from rosters.models import Entry
from rulebooks.models import StoredRulebook
from rules.engine import versions
from rules.games import all_companions, all_games
from scenarios import services as tables
from scenarios.models import Table
from tests import errata
from tests.api.caller import Caller
from tests.club import Club
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db


def test_a_version_is_stored_once_however_many_play_by_it(club):
    Club("Rats", name="Another")

    assert [*StoredRulebook.objects.values_list("pk", flat=True)] == [
        all_games()["necromunda"].shipped.digest
    ]


def test_the_order_of_keys_is_part_of_a_version():
    one, other = (versions.Version.of("a", data) for data in ({"x": 1, "y": 2}, {"y": 2, "x": 1}))

    assert one != other


def test_an_old_campaign_keeps_its_figures_and_a_new_one_has_the_new(club, ship):
    ship("necromunda", errata.richer)
    new = Club("Rats", "Anvils", name="After the errata")

    for each in (club, new):
        each.fight(*each.gangs)

    assert [club.credits(club.gangs[0]), new.credits(new.gangs[0])] == [700 + 20, 700 + 40]


def test_amending_an_old_battles_scenario_changes_no_roster(club, ship):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers, [51], record={"Kid": {"ended": "out"}})
    club.write_up(battle, harpies)
    battles.approve(club.arbitrator, battle)
    entries = Entry.objects.count()
    ship("necromunda", errata.richer)
    ship("necromunda", errata.eye_for_hand)

    effects = club.amend(battle, vipers, scenario="Turf War")

    assert (Entry.objects.count(), effects.by_hand) == (entries, [])
    assert (club.credits(vipers), "Eye Injury" in club.marks(vipers, "Kid")) == (720, True)


def test_a_house_price_outlives_the_renaming_of_its_profile(club, ship, visit):
    path = ("profiles", errata.ESCHER, "Escher Gang Sister", "cost")
    change_house_rules(club.arbitrator, 1, prices={path: 55})
    ship("necromunda", errata.renamed_sister)
    client = visit(club.arbitrator.user)

    for name in ("standings", "rules", "prices", "rule_differences", "rulebook"):
        assert client.get(reverse(name, args=[club.campaign.pk])).status_code == 200
    assert club.credits(club.found("Rats")) == 1000 - (135 + 100 + 55 + 25)


@pytest.mark.parametrize("edit", [errata.dearer_lasgun, errata.no_lasgun])
def test_an_open_basket_keeps_its_prices(club, ship, edit):
    actor = club.join()
    sequence = crews.found(actor, crews.Founding("Rats", errata.ESCHER, actor.user))
    order = {"deal": "buy", "values": {"holder": "stash", "item": [f"{errata.ESCHER}|Lasgun"]}}
    before = club.answer(sequence, "founding", {"add": [order]}).prompt

    ship("necromunda", edit)

    assert club.run(sequence).prompt == before


def test_a_table_keeps_the_rules_that_it_began_with(ship):
    kind = next(key for key, (game, _) in all_companions().items() if game.key == "broken-contract")
    old = tables.start(kind, None)
    ship("broken-contract", lambda data: data["numbers"].update(turns=6))
    new = tables.start(kind, None)

    turns = [Table.objects.get(pk=each.pk).game.rulebook().numbers.turns for each in (old, new)]

    assert turns == [8, 6]


def test_an_export_takes_its_rulebook_to_a_site_that_ships_another(club, ship, monkeypatch):
    ship("necromunda", errata.richer)
    theirs = Club("Rats", "Anvils", name="After the errata")
    raw = export_campaign(theirs.campaign)
    monkeypatch.undo()

    copy = import_campaign(UserFactory(), raw)

    assert [each.rulebook.numbers.reward_per_pip for each in (copy, club.campaign)] == [20, 10]


def test_a_figure_that_a_book_has_come_to_need_is_the_shipped_one(club, ship, monkeypatch):
    old = ship("necromunda", lambda data: data["numbers"].pop("escort_fee"))
    monkeypatch.undo()

    assert all_games()["necromunda"].pinned(lambda: old).rulebook().numbers.escort_fee == 30


@pytest.fixture
def damaged(club, ship):
    """The club's stored rulebook is cut off, and a second campaign plays by a later one."""
    club.fight(*club.gangs)
    club.end_cycle()
    ship("necromunda", errata.richer)
    sound = Club("Rats", "Anvils", name="After the errata")
    sound.campaign.members.create(user=club.arbitrator.user, role="deputy")
    StoredRulebook.objects.filter(pk=club.campaign.house_rules.rulebook_id).update(data="{")
    versions.parsed.cache_clear()
    return club, sound


def test_a_rulebook_that_cannot_be_loaded_stops_its_campaign_with_the_cause(damaged, visit):
    club, _ = damaged
    user, cause = club.arbitrator.user, "cannot be loaded. Its data has been changed"

    page = visit(user).get(club.campaign.get_absolute_url())
    call = Caller(user).send("GET", f"crews/{club.gangs[0].pk}/")

    assert [(each.status_code, cause in each.text) for each in (page, call)] == [(409, True)] * 2


def test_it_stops_no_other_campaign_nor_the_front_page_nor_the_sweep(damaged, visit):
    club, sound = damaged
    client = visit(club.arbitrator.user)

    tasks.sweep()
    sound.fight(*sound.gangs)

    for url in (reverse("home"), sound.campaign.get_absolute_url()):
        assert client.get(url).status_code == 200
    assert Caller(club.arbitrator.user).send("GET", "campaigns/").status_code == 200
    assert Notice.objects.filter(campaign=club.campaign, text__contains="updated").exists()


def test_audit_names_a_damaged_rulebook(damaged, capsys):
    with pytest.raises(CommandError):
        call_command("audit")

    assert "has been changed since it was stored" in capsys.readouterr().out
