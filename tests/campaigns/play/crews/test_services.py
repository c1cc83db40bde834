import pytest
from django.core.exceptions import PermissionDenied

from campaigns.models import Role
from campaigns.play.crews import services as crews
from rules.engine.refusal import Conflict, Refusal

BONUS = {"counter": "credits", "by": 50}


def test_a_founded_gang_has_its_change_its_ground_and_stocks_the_pool(club):
    assert club.totals(club.gangs[0]) == {
        "rating": 300,
        "wealth": 1000,
        "credits": 700,
        "reputation": 1,
        "territories": 2,
    }
    assert club.campaign.holdings.filter(holder=None).count() == 2 * 3
    assert club.gangs[0].colour != club.gangs[1].colour


def test_founding_is_refused_with_the_field_at_fault(club):
    watcher = club.join(Role.SPECTATOR).user

    for founding, field in (
        (crews.Founding("VIPERS", "House Escher", None, "Sam"), "name"),
        (crews.Founding("Furies", "House Stark", None, "Sam"), "faction"),
        (crews.Founding("Furies", "House Escher", None), "guest_name"),
        (crews.Founding("Furies", "House Escher", watcher), "player"),
        (crews.Founding("Furies", "House Escher", club.gangs[0].owner), ""),
    ):
        with pytest.raises(Refusal) as refusal:
            crews.found(club.arbitrator, founding)
        assert refusal.value.field == field


def test_a_player_founds_only_for_themselves(club):
    with pytest.raises(PermissionDenied):
        crews.found(club.join(), crews.Founding("Furies", "House Escher", None, "Sam"))


def test_a_player_cannot_start_afresh_to_roll_again(club):
    actor = club.join()
    sequence = crews.found(actor, crews.Founding("Furies", "House Escher", actor.user))
    queen = {"deal": "recruit", "values": {"profile": "Escher Gang Queen", "name": "Queen"}}
    club.fill(sequence, [11, 13], founding={"add": [queen], "done": True})

    with pytest.raises(Refusal, match="only the arbitrator"):
        crews.abandon(actor, sequence.crew)
    crews.abandon(club.arbitrator, sequence.crew)

    assert club.campaign.crews.count() == 2
    with pytest.raises(Conflict, match="stays on record"):
        crews.abandon(club.arbitrator, club.gangs[0])


def test_an_adjustment_is_logged_with_its_reason_and_made_once(club):
    gang = club.gangs[0]

    crews.adjust(club.actor_for(gang), gang, 1, "crew_counter", BONUS, "Best painted")
    with pytest.raises(Conflict, match="has changed"):
        crews.adjust(club.actor_for(gang), gang, 1, "crew_counter", BONUS, "Best painted")

    assert club.credits(gang) == 750
    assert gang.entries.last().reason == "Adjusted by hand: Best painted"
    assert club.campaign.feed.first().text.endswith("+50 credits (Best painted)")


@pytest.mark.parametrize(("by", "reason"), [(50, ""), (-701, "A fine")])
def test_an_adjustment_needs_a_reason_and_respects_the_floor(club, by, reason):
    gang = club.gangs[0]

    with pytest.raises(Refusal):
        crews.adjust(club.arbitrator, gang, 1, "crew_counter", BONUS | {"by": by}, reason)

    assert club.credits(gang) == 700
