"""Names are compared and ordered alike on both databases, which CI runs this on."""

import pytest
from django.urls import reverse

from accounts.models import User
from campaigns.club.setup.services import Settings, create_campaign
from campaigns.core.forms import active_crews
from campaigns.play.crews import services as crews
from campaigns.transfer.exports.restoring import import_campaign
from campaigns.transfer.exports.writing import export_campaign
from rosters.models import Crew
from rules.engine.refusal import Refusal
from tests.club import Club
from tests.factories import PASSWORD, UserFactory
from web.names import alphabetical

pytestmark = pytest.mark.django_db
IN_ORDER = ["9 Lives", "Ash Rats", "ashen", "Łódź Boys", "Ödland", "oil", "Zed", "альфа", "Бета"]


@pytest.mark.parametrize("twin", ["ödland rats", "ÖDLAND RATS", "O\u0308dland Rats"])
def test_a_crew_or_campaign_cannot_take_a_name_that_differs_only_in_case(twin):
    club = Club("Ödland Rats", name="Ödland Rats")
    actor = club.join()

    with pytest.raises(Refusal, match="already a gang"):
        crews.found(actor, crews.Founding(twin, "House Escher", actor.user))
    with pytest.raises(Refusal, match="already have"):
        create_campaign(club.arbitrator.user, club.campaign.game, Settings(twin))
    assert club.found("Odland Rats").is_active


def test_the_database_and_python_put_names_in_one_order():
    campaign = Club().campaign
    for name in IN_ORDER[1::2] + IN_ORDER[::2]:
        campaign.crews.create(name=name, colour=0, status="active")

    assert [crew.name for crew in active_crews(campaign)] == IN_ORDER
    assert sorted(set(IN_ORDER), key=alphabetical) == IN_ORDER


def test_twins_from_an_older_site_export_and_import(club):
    for gang, name in zip(club.gangs, ("Ödland Rats", "ödland rats"), strict=True):
        Crew.objects.filter(pk=gang.pk).update(name=name)

    copy = import_campaign(UserFactory(), export_campaign(club.campaign))

    assert [crew.name for crew in active_crews(copy)] == ["Ödland Rats", "ödland rats"]


def test_a_username_is_taken_in_every_case_and_older_twins_each_sign_in(visit):
    first = UserFactory(username="Ödön")
    form = {"username": "ÖDÖN", "password1": PASSWORD, "password2": PASSWORD}
    assert "already exists" in visit(None).post(reverse("account_signup"), form).text
    twin = UserFactory(username="ödön")

    for name, user in (("Ödön", first), ("ödön", twin), ("ÖDÖN", first)):
        client = visit(None)
        client.post(reverse("account_login"), {"login": name, "password": PASSWORD})
        assert User.objects.get(pk=client.session["_auth_user_id"]) == user
