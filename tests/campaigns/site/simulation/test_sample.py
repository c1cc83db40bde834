import pytest

from campaigns.core.access import actors_for
from campaigns.play.battles import services as battles
from campaigns.site import todo
from campaigns.site.simulation.sample import sample_campaign
from rules.games import all_games
from tests.factories import UserFactory


@pytest.mark.slow
def test_the_sample_has_a_report_to_approve_and_then_a_cycle_to_end(db):
    user, game = UserFactory(), all_games()["necromunda"]

    def tasks():
        return [task.text for task in todo.everything_for(user, actors_for(user))]

    campaign = sample_campaign(user, game)

    assert sample_campaign(user, game) == campaign
    assert (campaign.is_public, campaign.members.count(), campaign.crews.count()) == (False, 1, 6)
    assert tasks()[0] == "Approve a report"
    battles.approve(actors_for(user)[0], campaign.battles.get(status="submitted"))
    assert tasks() == ["End cycle 3: everyone has fought"]
