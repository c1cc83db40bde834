from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import tasks
from campaigns.play.battles import approval, reporting
from campaigns.play.battles import services as battles
from campaigns.play.crews import services as crews
from campaigns.site.desk.selectors import queue
from campaigns.site.desk.services import Policy, set_policy
from rules.engine.refusal import Conflict, Refusal


def statuses(club):
    return list(club.campaign.battles.order_by("number").values_list("status", flat=True))


def forfeit(club, winner, loser, stake=None):
    outcome = reporting.Outcome([winner], stake, is_forfeit=True)
    return reporting.report(club.actor_for(winner), [winner, loser], outcome)


def test_the_opponents_confirmation_can_be_enough(club):
    set_policy(club.arbitrator, Policy("opponent", 48))
    battle = club.report(*club.gangs, winner=club.gangs[0])

    club.write_up(battle, club.gangs[0])
    assert battle.status == "reported"
    club.write_up(battle, club.gangs[1])

    assert battle.status == "approved"


@pytest.mark.parametrize(
    ("mode", "hours_ago", "status"),
    [("delay", 23, "submitted"), ("delay", 25, "approved"), ("arbitrator", 25, "submitted")],
)
def test_the_sweep_approves_after_the_delay(club, mode, hours_ago, status):
    set_policy(club.arbitrator, Policy(mode, 24))
    club.fight(*club.gangs, approved=False)
    club.campaign.battles.update(submitted_at=timezone.now() - timedelta(hours=hours_ago))

    tasks.sweep()

    assert statuses(club) == [status]


def test_several_are_approved_in_order_and_a_changed_one_is_left(club):
    first, second, third = (club.fight(*club.gangs, approved=False) for _ in range(3))

    approved, refused = approval.approve_many(
        club.arbitrator, {third.pk: 7, second.pk: 0, first.pk: 0}
    )

    assert approved == [first, second]
    assert refused == ["Battle 3: The report has changed since you opened it. Please look again."]


def test_the_queue_flags_a_players_adjustment_and_the_arbitrators_own_game(club):
    vipers, own = club.gangs[0], club.found("Refs", club.arbitrator)
    vipers.refresh_from_db()
    values = {"counter": "credits", "by": 500}
    crews.adjust(club.actor_for(vipers), vipers, vipers.version, "crew_counter", values, "Found it")
    club.adjust(vipers, "crew_counter", counter="credits", by=1)
    club.fight(vipers, own, approved=False)
    club.fight(*club.gangs, approved=False)

    first, second = queue(club.campaign)

    assert first.unusual == [
        "Vipers: Adjusted by hand: Found it (Vipers: +500 credits)",
        f"{club.arbitrator.name}, who can approve this report, fought in it.",
    ]
    assert "Found it" not in " ".join(second.unusual)


def test_a_report_can_go_on_without_an_opponent_who_never_confirms(club):
    vipers, harpies = club.gangs
    before, ruins = club.roster(harpies), club.unclaimed()
    battle = club.report(vipers, harpies, winner=vipers, stake=ruins)
    club.write_up(battle, vipers)

    battles.go_on_without(club.arbitrator, battle, harpies, "No answer for a month")
    battles.approve(club.arbitrator, battle)

    assert club.standings()["Harpies"].figures["lost"] == 1
    assert club.roster(harpies) == before
    assert vipers.holdings.filter(pk=ruins.pk).exists()
    club.amend(battle, vipers, reopen=[harpies])
    club.write_up(battle, harpies)
    assert club.credits(harpies) == 700 + 10


def test_a_forfeit_counts_and_moves_the_stake_on_approval_but_pays_nothing(club):
    vipers, harpies = club.gangs
    set_policy(club.arbitrator, Policy("opponent", 48))
    battle = forfeit(club, vipers, harpies, club.unclaimed())
    tasks.sweep()
    assert (statuses(club), vipers.holdings.count()) == (["submitted"], 2)
    with pytest.raises(Conflict, match="nothing to write up"):
        club.confirm(battle, vipers)

    battles.approve(club.arbitrator, battle)

    assert club.standings()["Vipers"].scores(["won", "territories", "credits"]) == (1, 3, 700)
    assert (
        club.campaign.feed.first().text == "Vipers beat Harpies by forfeit and took the Old Ruins."
    )


def test_a_forfeit_can_be_disputed_and_needs_a_winner(club):
    vipers, harpies = club.gangs
    battle = forfeit(club, vipers, harpies)

    battles.dispute(club.actor_for(harpies), battle, harpies, "I was there")

    assert battle.status == "disputed"
    with pytest.raises(Refusal, match="has a winner"):
        reporting.report(club.arbitrator, club.gangs, reporting.Outcome([], is_forfeit=True))


def test_only_an_arbitrator_can_allow_a_barred_stake(club):
    vipers, harpies = club.gangs
    outcome = reporting.Outcome(
        [vipers], harpies.holdings.get(name="Tunnels"), stake_waiver="Grudge"
    )
    with pytest.raises(Refusal, match="unclaimed Territories are staked first"):
        reporting.report(club.actor_for(vipers), club.gangs, outcome)

    reporting.report(club.arbitrator, club.gangs, outcome)

    assert queue(club.campaign)[0].unusual[0].endswith("are staked first”: Grudge")


def test_a_finished_report_behind_an_unsettled_one_is_not_offered(club):
    vipers, harpies = club.gangs
    first = club.report(vipers, harpies, winner=vipers)
    club.write_up(first, vipers)
    club.fight(vipers, club.found("Rats"), approved=False)

    assert [(each.is_ready, each.behind) for each in queue(club.campaign)] == [
        (False, None),
        (False, first),
    ]
