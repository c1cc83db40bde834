from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.club.house_rules.services import change_house_rules
from campaigns.club.seasons import selectors, services
from campaigns.models import Role
from campaigns.play.battles import services as battles
from campaigns.play.cycles import services as cycles
from campaigns.play.standings.measures import Layout, layout_of
from campaigns.play.standings.services import choose_layout
from rules.engine.refusal import Conflict
from tests.blightmeer import Blightmeer
from tests.club import Club


def test_ending_stops_play_and_reopening_restores_the_deadline(db):
    club = Club("Vipers", "Harpies", cycle_days=7)
    deadline, battle = club.cycle.deadline, club.fight(*club.gangs, approved=False)
    left = selectors.outstanding(club.campaign)
    assert (left.battles, left.cycles_left) == ([battle], 6)

    services.end(club.arbitrator)

    assert club.cycle.deadline is None
    for barred in (
        lambda: club.report(*club.gangs),
        club.end_cycle,
        lambda: cycles.set_deadline(club.arbitrator, club.cycle, deadline),
        lambda: services.end(club.arbitrator),
    ):
        with pytest.raises(Conflict, match="has finished"):
            barred()
    battles.approve(club.arbitrator, battle)
    services.reopen(club.arbitrator)
    assert (club.campaign.finished_at, club.cycle.deadline) == (None, deadline)


def test_a_deadline_that_passed_meanwhile_starts_afresh(db):
    club = Club("Vipers", cycle_days=7)
    club.campaign.cycles.update(deadline=timezone.now())
    services.end(club.arbitrator)
    cycles.meet_deadlines()
    services.reopen(club.arbitrator)

    assert club.cycle.status == "open"
    assert club.cycle.deadline > timezone.now() + timedelta(days=6)


def test_no_cycle_follows_until_the_campaign_is_reopened(club):
    club.end_cycle()
    services.end(club.arbitrator)
    cycles.apply_defaults(club.arbitrator, club.cycle)
    club.run_jobs()
    assert club.cycle is None

    services.reopen(club.arbitrator)
    assert club.cycle.number == 2


def test_a_season_that_ran_its_course_reopens_once_it_is_longer(db):
    club = Club("Vipers", numbers={"occupation_cycles": 1, "takeover_cycles": 1})
    while club.cycle:
        club.skip_cycle()

    with pytest.raises(Conflict, match="Every cycle has been played"):
        services.reopen(club.arbitrator)
    change_house_rules(club.arbitrator, 1, numbers={"takeover_cycles": 2})
    assert club.campaign.finished_at
    services.reopen(club.arbitrator)
    assert (club.campaign.finished_at, club.cycle.number) == (None, 4)


def test_a_finale_does_not_undo_an_ending(db):
    club = Blightmeer("Law", "Chaos")
    club.draw_up(1)
    early = club.fight(*club.gangs, approved=False)
    services.end(club.arbitrator)
    battles.approve(club.arbitrator, early)
    assert club.campaign.finished_at

    services.reopen(club.arbitrator)
    club.draft(2)
    club.fight(*club.gangs)
    with pytest.raises(Conflict, match="The finale has been played"):
        services.reopen(club.arbitrator)


def test_a_new_season_starts_from_the_old_ones_settings(db):
    club = Club("Vipers", numbers={"budget": 1200}, time_zone="Europe/Oslo", cycle_days=14)
    old, deputy = club.campaign, club.join(Role.DEPUTY)
    old.approval, old.approval_hours, old.catch_up = "delay", 12, 25
    old.save()
    choose_layout(club.arbitrator, Layout(("won",), ("league_points",), 2, 1))

    new = services.start_next_season(club.arbitrator, "Winter", with_members=True).campaign
    alone = services.start_next_season(club.arbitrator, "Spring", with_members=False).campaign

    new.refresh_from_db()
    assert (new.approval, new.approval_hours, new.catch_up) == ("delay", 12, 25)
    assert (new.time_zone, new.cycle_days, new.previous_season) == ("Europe/Oslo", 14, old)
    assert (new.rulebook.numbers.budget, layout_of(new)) == (1200, layout_of(old))
    assert set(new.members.values_list("user", "role")) == set(
        old.members.values_list("user", "role")
    )
    assert (new.crews.count(), alone.members.count()) == (0, 1)
    assert selectors.other_seasons(deputy) == [new]
