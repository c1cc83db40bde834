from dataclasses import replace

import pytest

from campaigns.club.house_rules.services import change_house_rules
from campaigns.club.setup.services import Settings, change_settings, create_campaign
from campaigns.models import Campaign
from rules.engine.refusal import Conflict, Refusal
from tests.club import Club

pytestmark = pytest.mark.django_db


def test_a_new_campaign_is_private_with_an_invite_and_an_open_cycle():
    club = Club()

    assert not club.campaign.is_public
    assert club.campaign.invites.get().role == "player"
    assert (club.cycle.number, club.cycle.phase_name) == (1, "Occupation")
    with pytest.raises(Refusal, match="already have a campaign"):
        create_campaign(club.arbitrator.user, club.campaign.game, Settings("dome wars"))


def test_settings_are_saved():
    club = Club()

    change_settings(club.arbitrator, Settings("Sump Wars", is_public=True, grace_days=3))

    assert Campaign.objects.filter(name="Sump Wars", is_public=True, grace_days=3).exists()


def test_house_rules_change_numbers_and_prices_for_what_comes_next():
    club = Club("Vipers")
    queen = next(p for p in club.campaign.rulebook.prices() if p.name == "Escher Gang Queen")

    change_house_rules(club.arbitrator, 1, numbers={"budget": 1200}, prices={queen.path: 35})

    assert club.credits(club.found("Harpies")) == 1200 - 200
    assert club.totals(club.gangs[0])["rating"] == 300
    with pytest.raises(Conflict, match="have changed"):
        change_house_rules(club.arbitrator, 1, numbers={"budget": 1300})


def test_a_seat_taken_before_a_change_of_rules_sees_the_new_ones():
    club = Club()
    earlier = replace(club.arbitrator, campaign=Campaign.objects.select_related().get())

    change_house_rules(club.arbitrator, 1, numbers={"budget": 1200})

    assert club.credits(club.found("Vipers", earlier)) == 900


@pytest.mark.parametrize("numbers", [{"budget": -1}, {"occupation_cycles": 0}, {"luck": 3}])
def test_a_bad_house_rule_is_refused_by_name(numbers):
    club = Club()

    with pytest.raises(Refusal) as refusal:
        change_house_rules(club.arbitrator, 1, numbers=numbers)

    assert refusal.value.field in numbers


def test_house_rules_saved_unchanged_make_no_new_version():
    club = Club()

    change_house_rules(club.arbitrator, 1, numbers={"budget": 1000})

    assert club.campaign.house_rules.version == 1
