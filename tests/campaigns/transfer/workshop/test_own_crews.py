import pytest
from django.urls import reverse

from campaigns.club.house_rules.services import change_house_rules
from campaigns.core.access import actors_for
from campaigns.models import Campaign
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.transfer.workshop import copying, services
from campaigns.transfer.workshop.access import own_crew
from campaigns.transfer.workshop.careers import career_of
from rosters.audit import differences
from rosters.models import Crew
from rules.engine.refusal import Refusal
from tests.club import FOUNDING_DICE, Club
from tests.factories import PASSWORD, UserFactory
from tests.own_crews import own_gang


@pytest.fixture
def moths(db):
    return own_gang(UserFactory())


def joined(club, user):
    club.campaign.members.create(user=user, role="player")
    return next(each for each in actors_for(user) if each.campaign == club.campaign)


def entered(club, crew, **how):
    done = copying.copy(crew.owner, crew, joined(club, crew.owner), **how)
    club.play(done.sequence, FOUNDING_DICE)
    return Crew.objects.get(pk=done.sequence.crew_id)


def test_it_is_built_with_no_dice_no_ground_and_no_campaign_on_show(moths):
    assert (moths.totals["rating"], moths.totals["credits"]) == (190, 810)
    assert (moths.holdings.count(), actors_for(moths.owner), differences(moths)) == (0, [], [])


def test_it_can_have_any_budget(db):
    assert own_gang(UserFactory(), budget=2500).totals["credits"] == 2500 - 190


def test_its_workshop_has_no_campaign_pages(moths, visit):
    for name in ("standings", "people", "desk", "report"):
        assert visit(moths.owner).get(reverse(name, args=[moths.campaign_id])).status_code == 404


def test_it_is_private_until_it_is_shared(moths, visit):
    stranger, url = visit(UserFactory()), moths.get_absolute_url()
    assert stranger.get(url).status_code == 404

    services.share(own_crew(moths.owner, moths.pk)[0], True)

    assert "Vex" in visit(None).get(url).text
    assert stranger.post(reverse("rebuild_crew", args=[moths.pk])).status_code == 403


def test_it_goes_back_into_the_builder_at_the_same_address(moths):
    sequence = services.reopen(*own_crew(moths.owner, moths.pk), budget=300)
    again = services.reopen(*own_crew(moths.owner, moths.pk))

    run = playthrough_for(again).run()
    assert (again.pk, again.crew_id) == (sequence.pk, moths.pk)
    assert ([f.name for f in run.crew.roster], run.crew.count("credits")) == (["Vex", "Ona"], 110)


def test_a_copy_enters_at_the_campaigns_prices_and_the_difference_is_shown(moths):
    club = Club()
    price = ("equipment_lists", "House Escher", "Lasgun", "cost")
    change_house_rules(club.arbitrator, club.campaign.house_rules.version, prices={price: 25})
    into = joined(club, moths.owner)

    seen = copying.copy(moths.owner, moths, into, is_preview=True)

    assert (seen.prices, club.campaign.crews.count()) == ([copying.Repricing("Vex", 150, 160)], 0)
    done = copying.copy(moths.owner, moths, into)
    club.play(done.sequence, FOUNDING_DICE)
    assert club.totals(done.sequence.crew)["rating"] == 200


def test_what_a_smaller_budget_cannot_buy_is_named(moths):
    into = joined(Club(numbers={"budget": 180}), moths.owner)

    (note,) = copying.copy(moths.owner, moths, into, is_preview=True).notes

    assert "Lasgun" in note


def test_a_second_tap_enters_no_second_copy(moths):
    club = Club()
    into = joined(club, moths.owner)
    copying.copy(moths.owner, moths, into)

    with pytest.raises(Refusal):
        copying.copy(moths.owner, moths, into)

    assert club.campaign.crews.count() == 1


def test_deleting_it_leaves_its_copies(moths):
    copy = entered(Club(), moths)

    services.delete(own_crew(moths.owner, moths.pk)[0])

    assert (list(Crew.objects.all()), Campaign.objects.count()) == ([copy], 1)


@pytest.mark.parametrize(("as_veterans", "xp"), [(False, 61), (True, 66)])
def test_a_crew_goes_on_to_a_new_season_fresh_or_as_veterans(moths, as_veterans, xp):
    first, second = Club("Harpies"), Club()
    gang = entered(first, moths)
    first.adjust(gang, "fighter_counter", fighter=first.model(gang, "Vex").id, counter="xp", by=5)
    gang.refresh_from_db()

    again = entered(second, gang, as_veterans=as_veterans)

    assert second.xp(again, "Vex") == xp
    assert [season.crew for season in career_of(again, moths.owner)] == [gang, again]


def test_a_career_hides_campaigns_that_the_reader_is_not_in(moths):
    first, second = Club(), Club()
    again = entered(second, entered(first, moths))

    assert [season.crew for season in career_of(again, second.arbitrator.user)] == [again]


def test_deleting_the_account_takes_its_own_crews(moths, visit):
    visit(moths.owner).post(reverse("delete_account"), {"password": PASSWORD})

    assert (Crew.objects.count(), Campaign.objects.count()) == (0, 0)
