"""Requests that arrive together, the same or at odds, have one outcome."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection

from campaigns import tasks
from campaigns.club.setup.services import Settings, create_campaign
from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.models import Campaign, Job, Role
from campaigns.play.battles import services as battles
from campaigns.play.battles.reporting import Outcome, report
from campaigns.play.challenges import services as challenges
from campaigns.play.crews import services as crews
from campaigns.play.cycles import job_queue
from campaigns.play.cycles import services as cycles
from campaigns.play.tables.services import file_report
from campaigns.sequences import services as sequences
from campaigns.site.finishing.services import finish
from rosters.audit import differences
from rosters.models import Crew
from rules.engine.refusal import Refusal
from scenarios import services as tables
from tests.api.caller import Caller
from tests.tables import NOBODY, Mine, begun

pytestmark = pytest.mark.django_db(transaction=True)

TABS = 4


def race(*calls):
    """Make each call in a thread, on its own copy of the rows. Returns how many were accepted."""
    start = Barrier(len(calls), timeout=30)

    def attempt(service, arguments):
        try:
            connection.ensure_connection()
            start.wait()
            service(*arguments)
        except Refusal:
            return False
        finally:
            connection.close()
        return True

    # The system's source of chance has no state, and refuses to be copied.
    chances = {id(a.chance): a.chance for call in calls for a in call if hasattr(a, "chance")}
    copies = [(service, deepcopy(arguments, dict(chances))) for service, *arguments in calls]
    with ThreadPoolExecutor(len(calls)) as threads:
        return sum(threads.map(lambda call: attempt(*call), copies))


def at_once(*call):
    return race(*[call] * TABS)


def post_together(*requests):
    """Send each (user, path, body) to the API in a thread. Returns their statuses, in order."""
    start = Barrier(len(requests), timeout=30)

    def send(caller, path, body=None):
        try:
            connection.ensure_connection()
            start.wait()
            return caller.send("POST", path, body).status_code
        finally:
            connection.close()

    ready = [(Caller(user), *request) for user, *request in requests]
    with ThreadPoolExecutor(len(requests)) as threads:
        statuses = list(threads.map(lambda request: send(*request), ready))
    assert [line for crew in Crew.objects.all() for line in differences(crew)] == []
    return statuses


def test_one_move_at_a_table():
    table = begun()

    assert at_once(tables.move, table, NOBODY, table.version, "spend_1", {}) == 1
    assert table.steps.count() == 3


def test_one_report_from_a_table():
    mine = Mine("Diggers", "Guards")
    hosted = mine.finished(*mine.gangs, escapes=2)

    assert at_once(file_report, mine.arbitrator, hosted, hosted.table.version) == TABS
    assert mine.campaign.battles.count() == 1


def test_one_roll(club):
    sequence = club.confirm(club.report(*club.gangs), club.gangs[0])
    key = club.answer(sequence, "record", {}).prompt.key

    accepted = at_once(
        sequences.answer, club.arbitrator, sequence, sequences.Reply(key, 1, roll=[key])
    )

    sequence.refresh_from_db()
    assert accepted == len(sequence.rolls) == 1


def test_both_sides_confirming_and_finishing_twice(club):
    actor, vipers = club.arbitrator, club.gangs[0]
    battle = club.report(*club.gangs, winner=vipers, stake=club.unclaimed())

    race(*[(battles.confirm, actor, battle, gang) for gang in club.gangs * 2])
    race(*[(finish, actor, each, club.fill(each).digest) for each in [*battle.sequences.all()] * 2])

    battle.refresh_from_db()
    assert battle.status == "submitted"
    assert [club.credits(gang) for gang in club.gangs] == [720, 710]
    assert club.totals(vipers)["territories"] == 3


@pytest.mark.parametrize("battle_id", [None, uuid4()], ids=["bare", "with an id"])
def test_one_report(club, battle_id):
    at_once(report, club.arbitrator, club.gangs, Outcome([]), battle_id)

    assert club.campaign.battles.count() == 1


def test_one_approval_and_one_void(club):
    battle = club.fight(*club.gangs, approved=False)

    assert at_once(battles.approve, club.arbitrator, battle) == battle.feed.count() == 1
    assert at_once(void, club.arbitrator, battle, Ruling("Wrong")) == 1
    assert club.credits(club.gangs[0]) == 700


def test_one_winner_of_a_stake_that_two_battles_claim(club):
    ruins, pairs = club.unclaimed(), [club.gangs, [club.found("Furies"), club.found("Wyrms")]]

    assert race(*[(report, club.arbitrator, pair, Outcome(pair[:1], ruins)) for pair in pairs]) == 1

    assert sorted(club.totals(pair[0])["territories"] for pair in pairs) == [2, 3]


def test_one_claim_on_a_stake_from_two_players_reports_and_a_challenge(club):
    ruins, path = club.unclaimed(), f"campaigns/{club.campaign.pk}/"
    pairs = [club.gangs, [club.found("Furies"), club.found("Wyrms")]]
    reports = [
        (a.owner, f"{path}battles/", {"crews": [a.pk, b.pk], "winners": [a.pk], "stake": ruins.pk})
        for a, b in pairs
    ]
    call = {"challenger": pairs[0][0].pk, "challenged": pairs[1][0].pk, "waiver": "Keen"}

    statuses = post_together(
        *reports, (club.arbitrator.user, f"{path}challenges/", call | {"stake": ruins.pk})
    )

    assert sorted(statuses) == [201, 400, 400]


def test_one_campaign_and_one_gang(club):
    actor, game = club.join(), club.campaign.game

    assert at_once(lambda user: create_campaign(user, game, Settings("Mine")), actor.user) == 1
    assert at_once(crews.found, actor, crews.Founding("Furies", "House Escher", actor.user)) == 1

    assert (Campaign.objects.count(), actor.user.crews.count()) == (2, 1)


def test_one_adjustment(club):
    gang, bonus = club.gangs[0], {"counter": "credits", "by": 50}

    assert at_once(crews.adjust, club.arbitrator, gang, 1, "crew_counter", bonus, "A prize") == 1

    assert club.credits(gang) == 750


def test_one_end_of_cycle_one_income_and_one_next_cycle(club, monkeypatch):
    monkeypatch.setattr(job_queue, "send", lambda job_id: None)

    assert at_once(cycles.end, club.arbitrator, club.cycle) == 1
    at_once(cycles.apply_defaults, club.arbitrator, club.cycle)
    while waiting := list(Job.objects.filter(done_at=None)):
        race(*[(tasks.run_job, job.pk) for job in waiting * 2])

    assert [club.credits(gang) for gang in club.gangs] == [745, 745]
    assert [cycle.status for cycle in club.campaign.cycles.all()] == ["closed", "open"]


def test_both_players_finishing_at_once(club):
    battle = club.report(*club.gangs, winner=club.gangs[0], stake=club.unclaimed())
    write_ups = [club.confirm(battle, gang) for gang in club.gangs]
    requests = [
        (each.crew.owner, f"sequences/{each.pk}/finish/", {"digest": club.fill(each).digest})
        for each in write_ups
    ]

    assert post_together(*requests) == [200, 200]

    battle.refresh_from_db()
    assert battle.status == "submitted"
    assert [club.credits(gang) for gang in club.gangs] == [720, 710]


def test_approving_against_voiding(club):
    battle = club.fight(*club.gangs, stake=club.unclaimed(), approved=False)
    user, path = club.arbitrator.user, f"battles/{battle.pk}/"

    approved, voided = post_together(
        (user, f"{path}approve/", {}), (user, f"{path}void/", {"reason": "Wrong"})
    )

    battle.refresh_from_db()
    assert (approved, voided) in [(200, 200), (409, 200)]
    assert (battle.status, battle.stake.holder) == ("void", None)
    assert sum("Approved" in line["text"] for line in battle.log) == (approved == 200)
    assert [club.credits(gang) for gang in club.gangs] == [700, 700]


def test_amending_against_voiding(club):
    battle = club.fight(*club.gangs, stake=club.unclaimed())
    user, path = club.arbitrator.user, f"battles/{battle.pk}/"
    reversed_result = {
        "revision": battle.revision,
        "winners": [club.gangs[1].pk],
        "stake": battle.stake_id,
        "scenario": "",
        "reason": "Misreported",
    }

    statuses = post_together(
        (user, f"{path}amend/", reversed_result), (user, f"{path}void/", {"reason": "Wrong"})
    )

    battle.refresh_from_db()
    assert statuses in [[200, 200], [409, 200]]
    assert (battle.status, battle.stake.holder) == ("void", None)
    assert [club.credits(gang) for gang in club.gangs] == [700, 700]


@pytest.fixture
def shopping(club):
    """The Vipers' Update Roster, with only the 5 credits that a stub gun costs."""
    vipers = club.gangs[0]
    club.end_cycle()
    club.play(club.turn(vipers))
    club.spend(vipers, club.credits(vipers) - 5)
    return club.turn(vipers)


STUB_GUN = {"deal": "buy", "values": {"holder": "stash", "item": ["House Escher|Stub gun"]}}


def test_two_tabs_buying_with_the_last_credits(club, shopping):
    vipers = club.gangs[0]
    club.fill(shopping)
    shopping.refresh_from_db()
    basket = {"add": [STUB_GUN], "done": True}
    reply = {"key": "trade", "version": shopping.version, "answer": basket}
    path = f"sequences/{shopping.pk}/"

    assert sorted(post_together(*[(vipers.owner, f"{path}answer/", reply)] * 2)) == [200, 409]
    review = {"digest": club.fill(shopping).digest}
    assert post_together(*[(vipers.owner, f"{path}finish/", review)] * 2) == [200, 200]

    assert (club.credits(vipers), len(club.roster(vipers).items)) == (0, 1)


def test_a_purchase_against_a_fine_for_the_last_credits(club, shopping):
    vipers = club.gangs[0]
    review = {"digest": club.fill(shopping, trade={"add": [STUB_GUN], "done": True}).digest}
    fine = {
        "version": vipers.version,
        "deal": "crew_counter",
        "values": {"counter": "credits", "by": -5},
        "reason": "A fine",
    }

    bought, fined = post_together(
        (vipers.owner, f"sequences/{shopping.pk}/finish/", review),
        (club.arbitrator.user, f"crews/{vipers.pk}/adjustments/", fine),
    )

    assert (bought, fined) in [(200, 409), (409, 201)]
    assert (club.credits(vipers), len(club.roster(vipers).items)) == (0, bought == 200)


def test_two_challenges_over_one_territory_and_two_declines(club):
    ruins, user = club.unclaimed(), club.arbitrator.user
    path, terms = f"campaigns/{club.campaign.pk}/challenges/", {"stake": ruins.pk, "waiver": "Keen"}
    calls = [
        (user, path, {"challenger": one.pk, "challenged": other.pk, **terms})
        for one, other in (club.gangs, club.gangs[::-1])
    ]

    assert sorted(post_together(*calls)) == [201, 400]
    challenge = club.campaign.challenges.get()
    assert at_once(challenges.decline, club.arbitrator, challenge) == 1

    ruins.refresh_from_db()
    assert ruins.holder == challenge.challenger


def test_the_arbitrator_and_a_deputy_ending_the_cycle(club):
    path = f"campaigns/{club.campaign.pk}/cycles/1/end/"
    officials = [club.arbitrator, club.join(Role.DEPUTY)]

    assert sorted(post_together(*[(actor.user, path) for actor in officials])) == [200, 409]

    assert club.cycle.turns.count() == 2
