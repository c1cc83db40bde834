"""All that waits on the arbitrator is on the desk, until it no longer does."""

import pytest
from django.urls import reverse

from campaigns.club.seasons import services as seasons
from campaigns.play.crews.leaving import withdraw
from campaigns.play.crews.services import Founding
from campaigns.sequences import waivers
from campaigns.transfer.imports.services import import_roster
from tests.api.caller import Caller
from tests.files import preview
from tests.tables import Mine

pytestmark = pytest.mark.django_db


@pytest.fixture
def desk(visit):
    def read(club):
        user, campaign_id = club.arbitrator.user, club.campaign.pk
        page = visit(user).get(reverse("desk", args=[campaign_id]))
        shown = [task.text for task in page.context["todos"]]
        listed = [task["text"] for task in Caller(user).results(f"campaigns/{campaign_id}/desk/")]
        assert set(shown) <= set(listed)
        return shown

    return read


def test_an_import_that_needs_approval(club, desk):
    actor, seen = club.join(), preview("Name,Role,Cost\nAsh,Leader,1500\n", "necromunda")
    founding = Founding("Barons", "House Escher", actor.user)
    sequence = import_roster(actor, founding, seen, seen.digest)

    assert desk(club) == ["Approve the import of Barons"]
    assert club.arbitrator.user.notices.filter(text__contains="Barons").exists()
    waivers.allow(club.arbitrator, sequence, "import", "Agreed")
    assert desk(club) == []


LIMIT = "The limit on Champions, Brutes and Hangers-on"


def test_a_request_to_waive_a_rule(club, desk):
    sequence = club.confirm(club.report(*club.gangs), club.gangs[0])

    waivers.ask(club.actor_for(club.gangs[0]), sequence, "composition")

    assert desk(club) == ["Vipers ask you to waive a rule: " + LIMIT]


def test_a_guests_side_of_a_report(club, desk):
    club.report(club.gangs[0], club.found("Strays", guest="Sam"))

    assert desk(club) == ["Finish battle 1 for Strays (a guest’s)"]


@pytest.mark.parametrize("meanwhile", ["nothing", "a withdrawal", "the end"])
def test_a_finished_table_which_can_be_filed_whatever_has_happened_since(desk, meanwhile):
    mine = Mine("Diggers", "Guards")
    hosted = mine.finished(*mine.gangs, escapes=2)
    if meanwhile == "a withdrawal":
        withdraw(mine.arbitrator, mine.gangs[1], "Moved away")
    elif meanwhile == "the end":
        seasons.end(mine.arbitrator)

    assert desk(mine) == [f"File the report of {hosted}"]
    battle = mine.settle(hosted)

    assert (desk(mine), battle.status) == ([], "approved")
    assert battle.sides.get(result="won").crew == mine.gangs[0]
