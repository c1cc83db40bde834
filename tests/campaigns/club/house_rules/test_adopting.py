"""Moving a campaign on to a newer rulebook."""

import pytest
from django.urls import reverse

from campaigns import tasks
from campaigns.club.house_rules import adopting, services
from campaigns.corrections.correcting import Ruling
from campaigns.models import Notice
from campaigns.transfer.exports.restoring import import_campaign
from campaigns.transfer.exports.writing import export_campaign
from rules.engine.refusal import Conflict, Refusal
from tests import errata
from tests.api.caller import Caller
from tests.campaigns.transfer.exports.seasons import essence
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db
SISTER = ("profiles", errata.ESCHER, "Escher Gang Sister", "cost")
LASGUN = ("equipment_lists", errata.ESCHER, "Lasgun", "cost")


def adopt(club):
    offer = adopting.offer_to(club.campaign)
    adopting.adopt(club.arbitrator, offer.version, offer.shipped)


def said(differences):
    return " | ".join(line for each in differences for line in each.lines)


def test_the_officials_are_told_once_of_each_newer_rulebook(club, ship):
    told = Notice.objects.filter(text__contains="rulebook has been updated")
    tasks.sweep()
    assert not told.exists()

    for edit in (errata.richer, errata.dearer_lasgun):
        ship("necromunda", edit)
        tasks.sweep()
        tasks.sweep()

    assert [each.user for each in told] == [club.arbitrator.user] * 2


def test_the_offer_says_what_differs(club, ship):
    for edit in (errata.richer, errata.dearer_lasgun, errata.new_pipe, errata.renamed_sister):
        ship("necromunda", edit)

    text = said(adopting.offer_to(club.campaign).differences)

    for named in ("20", "Lasgun", "45", "Lead pipe", "Escher Ganger", "Escher Gang Sister"):
        assert named in text


def test_new_sequences_follow_it_while_history_and_open_sequences_keep_theirs(club, ship):
    vipers, harpies = club.gangs
    old = club.fight(vipers, harpies)
    begun = club.report(vipers, harpies, winner=vipers)
    sequence = club.confirm(begun, vipers)
    ship("necromunda", errata.richer)

    adopt(club)
    club.play(sequence)
    club.write_up(begun, harpies)

    assert [*map(club.credits, club.gangs)] == [700 + 20 + 20, 700 + 10 + 20]
    effects = club.amend(old, harpies, ruling=Ruling("Misreported", {}))
    assert effects.by_hand == []
    assert club.credits(vipers) == 700 + 10 + 20


def test_a_campaign_with_several_rulebooks_exports_whole(club, ship):
    club.fight(*club.gangs)
    ship("necromunda", errata.richer)
    adopt(club)
    club.fight(*club.gangs)

    copy = import_campaign(UserFactory(), export_campaign(club.campaign))

    fought = copy.sequences.filter(battle__isnull=False).order_by("battle__number")
    assert [each.rulebook.numbers.reward_per_pip for each in fought] == [10, 10, 20, 20]
    assert essence(copy) == essence(club.campaign)


def test_a_house_price_stays_over_a_changed_one_and_goes_with_its_row(club, ship):
    services.change_house_rules(club.arbitrator, 1, prices={SISTER: 55, LASGUN: 30})
    ship("necromunda", errata.renamed_sister)
    ship("necromunda", errata.dearer_lasgun)

    notes = said(adopting.offer_to(club.campaign).house_rules)
    adopt(club)

    assert "Escher Gang Sister has left the book, so your 55 goes too" in notes
    assert "Lasgun: your 30 stays. The book now says 45" in notes
    book = club.campaign.rulebook
    assert book.equipment_lists[errata.ESCHER]["Lasgun"].cost == 30
    assert book.profiles[errata.ESCHER]["Escher Ganger"].cost == 40


def test_a_newly_shipped_item_takes_the_place_of_the_groups_own_at_their_price(club, ship):
    services.set_entry(club.arbitrator, 1, "trading-post", "lead pipe", {"cost": 5})
    ship("necromunda", errata.new_pipe)
    assert club.campaign.rulebook.trading_post["lead pipe"].cost == 5

    notes = said(adopting.offer_to(club.campaign).house_rules)
    adopt(club)

    assert "The book now has Lead pipe, which takes the place of yours" in notes
    stock = club.campaign.rulebook.trading_post
    assert (stock["Lead pipe"].cost, "lead pipe" in stock) == (5, False)


def test_a_book_without_a_crews_faction_cannot_be_adopted(club, ship):
    def without_escher(data):
        data["gang_lists"].remove(errata.ESCHER)
        del data["profiles"][errata.ESCHER], data["equipment_lists"][errata.ESCHER]

    ship("necromunda", without_escher)

    assert "It has no House Escher" in adopting.offer_to(club.campaign).obstacle
    with pytest.raises(Refusal, match="It has no House Escher"):
        adopt(club)


def test_only_what_was_read_is_adopted(club, ship):
    ship("necromunda", errata.richer)
    offer = adopting.offer_to(club.campaign)
    services.change_house_rules(club.arbitrator, 1, numbers={"budget": 900})

    with pytest.raises(Conflict, match="house rules have changed"):
        adopting.adopt(club.arbitrator, offer.version, offer.shipped)
    ship("necromunda", errata.dearer_lasgun)
    with pytest.raises(Conflict, match="updated again"):
        adopting.adopt(club.arbitrator, 2, offer.shipped)


def test_from_the_pages_and_a_second_tap_does_nothing_more(club, ship, visit):
    new, args = ship("necromunda", errata.richer), [club.campaign.pk]
    client = visit(club.arbitrator.user)
    assert reverse("rulebook", args=args) in client.get(reverse("rules", args=args)).text
    assert "Adopt it" in client.get(reverse("rulebook", args=args)).text
    assert "Adopt it" not in visit(club.gangs[0].owner).get(reverse("rulebook", args=args)).text

    for _ in range(2):
        form = {"version": 1, "shipped": new.digest}
        page = client.post(reverse("adopt_rulebook", args=args), form, follow=True)

    club.campaign.refresh_from_db()
    assert (page.status_code, club.campaign.house_rules.version) == (200, 2)
    assert club.campaign.rulebook.numbers.reward_per_pip == 20
    assert "rulebook" in client.get(reverse("history", args=args)).text


def test_through_the_api(club, ship):
    ship("necromunda", errata.richer)
    api, path = Caller(club.arbitrator.user), f"campaigns/{club.campaign.pk}/house-rules/rulebook/"

    offer = api.call("GET", path)
    after = api.call("POST", path + "adopt/", {key: offer[key] for key in ("version", "shipped")})

    assert (offer["is_newer"], len(offer["differences"])) == (True, 1)
    assert (after["is_newer"], after["differences"]) == (False, [])
