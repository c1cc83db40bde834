"""Before play: starting, the briefing, and who takes the field."""

from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.corrections.voiding import call_off
from campaigns.models import LiveBattle
from campaigns.play.battles import meetings
from campaigns.play.challenges import selectors as order
from campaigns.play.challenges import services as challenges
from campaigns.play.crews import services as crews
from campaigns.play.live import starting
from campaigns.play.live.briefings import briefings_for
from rules.engine.refusal import Conflict, Refusal
from tests.blightmeer import Blightmeer
from tests.boston import Boston
from tests.club import Club
from tests.live import Live

pytestmark = pytest.mark.django_db
PATROL, STRIKE_FORCE = 3, 5


@pytest.fixture
def club():
    return Club("Vipers", "Harpies", "Rats")


def names(force):
    return [model.name for model in force.models]


def test_both_players_starting_it_gives_one_battle(club):
    vipers, harpies, _ = club.gangs

    first, second = (Live(club, *c, fielded=False) for c in ((vipers, harpies), (harpies, vipers)))

    assert first.row == second.row


def test_play_begins_when_all_are_ready_and_not_before(club):
    vipers, harpies, _ = club.gangs
    live = Live(club, vipers, harpies, fielded=False)

    live.pick(vipers, "Queen", "Kid")
    assert (live.row.status, live.log.forces) == ("picking", [])
    with pytest.raises(Conflict, match="not every side is ready"):
        live.send("round")
    live.pick(harpies, "Sister")

    assert [names(force) for force in live.log.forces] == [["Queen", "Kid"], ["Sister"]]


def test_an_opponent_may_pick_for_a_side_but_not_change_or_see_its_picks(club):
    vipers, harpies, rats = club.gangs
    live, opponent = Live(club, vipers, harpies, rats, fielded=False), club.actor_for(harpies)

    live.pick(vipers, "Queen", actor=opponent)

    with pytest.raises(PermissionDenied):
        live.pick(vipers, "Queen", actor=opponent)
    assert [each.is_shown_to(opponent) for each in briefings_for(live.row)] == [False, True, False]


def test_the_draw_is_made_once(club):
    vipers, harpies, _ = club.gangs
    live = Live(club, vipers, harpies, fielded=False)
    live.roll(crew=PATROL)
    live.pick(vipers, "Queen")
    live.pick(harpies, "Queen", "Matriarch", "Sister")
    drawn = live.log.forces

    live.pick(vipers, "Queen")
    with pytest.raises(Conflict, match="Play has begun"):
        live.pick(vipers, "Kid")

    assert live.log.forces == drawn
    assert [m.was_drawn for m in drawn[0].models] == [False, True, True, True]


def test_rolling_another_method_has_those_who_picked_pick_again(club):
    vipers, harpies, _ = club.gangs
    live = Live(club, vipers, harpies, fielded=False)
    live.pick(vipers, "Queen", "Matriarch", "Sister", "Kid")

    live.roll(objective=1)
    assert briefings_for(live.row)[0].is_ready
    live.roll(crew=PATROL)
    assert not briefings_for(live.row)[0].is_ready

    with pytest.raises(Refusal, match="Pick at most 3; that is 4"):
        live.pick(vipers, "Queen", "Matriarch", "Sister", "Kid")


def test_one_in_recovery_cannot_play(club):
    vipers, harpies, _ = club.gangs
    battle = club.report(vipers, harpies)
    club.write_up(battle, vipers, [34], {"Kid": {"ended": "out"}})
    live = Live(club, vipers, harpies, fielded=False)

    with pytest.raises(Refusal, match="Kid cannot play: In Recovery"):
        live.pick(vipers, "Kid")
    assert "Injuries from battle 1 are not on their cards yet." in briefings_for(live.row)[1].lines


def test_a_challenge_gives_the_attacker_and_shares_its_dice(club):
    challenger = order.next_up(order.order_of(club.cycle))
    challenged = next(gang for gang in club.gangs if gang != challenger)
    call = challenges.Call(uuid4(), challenger, challenged, club.unclaimed())
    challenge = challenges.issue(club.actor_for(challenger), call)
    challenges.accept(club.actor_for(challenged), challenge)
    challenges.roll(club.arbitrator, challenge, {"crew": [STRIKE_FORCE]}, by_app=False)

    live = Live(club, challenged, challenger, fielded=False, stake=call.stake)
    live.roll(objective=2)

    challenge.refresh_from_db()
    assert live.row.crews == [challenger, challenged]
    assert briefings_for(live.row)[0].mustering.muster.chosen == 5
    assert challenge.rolls["objective"]["result"] == "Turf War"
    with pytest.raises(Conflict, match="rolled there"):
        challenges.roll(club.arbitrator, challenge, {}, by_app=True)


def test_its_stake_is_reserved_until_it_is_called_off(club):
    (vipers, harpies, rats), ruins = club.gangs, club.unclaimed()
    live = Live(club, vipers, harpies, stake=ruins)

    with pytest.raises(Refusal, match="being fought for: Vipers against Harpies"):
        club.report(rats, harpies, winner=rats, stake=ruins)
    starting.call_off(club.actor_for(harpies), live.row)

    assert club.report(rats, harpies, winner=rats, stake=ruins).stake == ruins


def test_a_typed_report_takes_the_place_of_one_that_tracked_nothing(club):
    vipers, harpies, rats = club.gangs
    idle, tracked = Live(club, vipers, harpies), Live(club, rats, harpies)
    tracked.fell("Rats Queen", "Harpies Kid")

    club.report(harpies, vipers)
    with pytest.raises(Conflict, match="tracked live"):
        club.report(rats, harpies)

    assert (idle.standing.status, tracked.standing.status) == ("called_off", "playing")


def test_once_an_injury_is_rolled_only_the_arbitrator_calls_it_off(club):
    live = Live(club, *club.gangs[:2])
    live.send("roll", target="Vipers Kid", faces=(6, 6))

    with pytest.raises(Refusal, match="only the arbitrator"):
        starting.call_off(club.actor_for(club.gangs[0]), live.row)
    starting.call_off(club.arbitrator, live.row)

    assert live.row.status == LiveBattle.Status.CALLED_OFF


def test_an_opponent_with_no_roster_has_stand_ins(club):
    vipers, enforcers = club.gangs[0], crews.name_opponent(club.arbitrator, "Enforcers")
    live = Live(club, vipers, enforcers, fielded=False)
    live.pick(vipers, "Kid")
    live.fell("Vipers Kid", "Enforcers Leader")
    live.fell("Enforcers Ganger 1", "Vipers Kid")

    live.write_up(live.finish(enforcers), vipers, [34])

    assert club.xp(vipers, "Kid") == 1 + 1 + 2 + 1  # Hired with 1.


def test_fallout_gets_ready_first_and_those_who_sit_out_stay_out():
    club = Boston("A", "B")
    a, b = club.gangs
    live = Live(club, a, b, fielded=False, details={"location": "Combat Zone"})
    unfinished = meetings.get_ready(club.actor_for(a), live.row.battle, a)
    with pytest.raises(Conflict, match="finish getting ready"):
        live.pick(a)

    club.play(unfinished, **{"line-up": {club.model(a, "Jun").id: {"plays": False}}})
    live.pick(a)
    live.pick(b)

    assert [names(force)[-1] for force in live.log.forces] == ["Sturges", "Jun"]
    with pytest.raises(Conflict, match="too late"):
        meetings.get_ready(club.actor_for(b), live.row.battle, b)


def test_calling_off_a_game_that_was_set_up_ends_its_tracking():
    club = Blightmeer("Law", "Chaos", "Underworld")
    club.draw_up(2)
    live = Live(club, *club.gangs[:2], match="extra")

    call_off(club.arbitrator, live.row.battle)

    assert live.standing.status == "called_off"
