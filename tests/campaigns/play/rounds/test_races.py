"""Two picks or hires at once have one result."""

import pytest

from campaigns.play.battles import meetings
from campaigns.play.rounds import drafting, planning
from campaigns.site.finishing.services import finish
from rules.engine.refusal import Conflict
from tests.campaigns.play.test_races import at_once, race

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_player_and_the_arbitrator_picking_at_once(six):
    six.draw_up(0)
    player = six.actor_for(six.open_draft(1)[0])
    round_, messages = six.round(1), []

    def pick(actor, own_copy, choice):
        opponents = [free[0].id for free in choice.opponents.values()]
        try:
            drafting.pick(actor, own_copy, round_.version, choice.fixture.pk, opponents)
        except Conflict as conflict:
            messages.append(conflict.message)

    one, other = six.choices(1)
    race((pick, player, round_, one), (pick, six.arbitrator, round_, other))

    assert len(six.line(1).matches) == 1
    assert messages == ["The draft has moved on, so this pick was not made. Please look again."]


def test_one_schedule(club):
    planning.set_length(club.arbitrator, [3])

    assert at_once(planning.start, club.arbitrator) == 1
    assert club.campaign.rounds.count() == 3


def test_two_warbands_hiring_one_agent_at_once(four):
    law, other_law, chaos, underworld = four.warbands
    four.draw_up(1)
    hire, calls = {"add": [{"deal": "agent", "values": {"agent": "Sellsword"}}], "done": True}, []
    for crew, foe in ((law, chaos), (other_law, underworld)):
        four.fight(crew, foe)
        four.fight(crew, foe)
    for crew, foe in ((law, chaos), (other_law, underworld)):
        sequence = meetings.get_ready(four.actor_for(crew), four.set_up(crew, foe), crew)
        calls.append(
            (finish, four.actor_for(crew), sequence, four.fill(sequence, hire=hire).digest)
        )

    assert race(*calls) == 1

    assert sum(len(four.roster(crew).marked("hire")) for crew in (law, other_law)) == 1
