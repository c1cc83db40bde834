from datetime import timedelta
from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.club.plan import events
from campaigns.club.plan.selectors import season_of, version_of
from campaigns.club.plan.services import Action, Edit, edit
from rules.engine.refusal import Conflict, Refusal


def phases(club):
    """The season's cycles by initial: Occupation, Downtime and Takeover."""
    club.campaign.refresh_from_db()
    return "".join(each.phase[0] for each in season_of(club.campaign))


def change(club, action, number, **more):
    edit(club.arbitrator, Edit(action, number, **more))


def test_cycles_to_come_are_inserted_moved_and_removed_and_then_played(club):
    assert phases(club) == "ooodttt"

    change(club, Action.INSERT, 2, phase="downtime")
    change(club, Action.EARLIER, 6)
    change(club, Action.REMOVE, 8)
    club.skip_cycle()

    assert phases(club) == "odootdt"
    assert club.cycle.phase == "downtime"


@pytest.mark.parametrize(
    ("action", "number", "message"),
    [
        (Action.REMOVE, 1, "has not begun"),
        (Action.EARLIER, 2, "has not begun"),
        (Action.LATER, 7, "ends with cycle 7"),
        (Action.INSERT, 2, "Choose a phase"),
    ],
)
def test_the_past_and_what_is_not_there_cannot_be_edited(club, action, number, message):
    with pytest.raises(Refusal, match=message):
        change(club, action, number)
    assert phases(club) == "ooodttt"


def test_a_second_tap_removes_no_second_cycle(club):
    version = version_of(club.campaign)
    change(club, Action.REMOVE, 2, version=version)

    with pytest.raises(Conflict):
        change(club, Action.REMOVE, 2, version=version)
    assert phases(club) == "oodttt"


def test_a_week_off_moves_every_later_date_and_no_earlier_one(club):
    before = [each.ends_at for each in season_of(club.campaign)]

    change(club, Action.SKIP, 3)

    moved = [now.ends_at - was for now, was in zip(season_of(club.campaign), before, strict=True)]
    assert moved == [timedelta(0)] * 2 + [timedelta(weeks=1)] * 5


def test_a_date_that_was_planned_is_the_deadline_when_its_cycle_begins(club):
    ends_at = season_of(club.campaign)[1].ends_at + timedelta(days=2)
    change(club, Action.DATE, 2, ends_at=ends_at)

    club.skip_cycle()

    assert club.cycle.deadline == ends_at


def test_a_special_battle_can_be_fought_in_downtime(club):
    change(club, Action.INSERT, 2, phase="downtime")
    club.skip_cycle()
    with pytest.raises(Refusal, match="Downtime"):
        club.report(*club.gangs)
    before = club.credits(club.gangs[0])

    events.pin(club.arbitrator, events.Twist("Bar brawl", "", 2, is_battle=True), uuid4())
    battle = club.fight(*club.gangs)

    assert battle.cycle_number == 2
    assert club.credits(club.gangs[0]) == before + 20


def test_an_event_moves_with_its_cycle_and_is_shown_only_then(club, visit):
    event = events.pin(club.arbitrator, events.Twist("Blackout", "No shooting.", 3), uuid4())
    browser = visit(club.gangs[0].owner)

    def is_shown():
        battle = club.report(*club.gangs)
        sequence = club.confirm(battle, club.gangs[0])
        pages = (battle, sequence)
        shown = ["No shooting." in browser.get(each.get_absolute_url()).text for each in pages]
        club.play(sequence)
        club.write_up(battle, club.gangs[1])
        visit(club.arbitrator.user).post(reverse("approve", args=[battle.pk]), {"revision": 0})
        return shown

    change(club, Action.EARLIER, 3)
    with pytest.raises(Conflict, match="is pinned to cycle 2"):
        change(club, Action.REMOVE, 2)
    assert is_shown() == [False] * 2
    club.skip_cycle()
    assert is_shown() == [True] * 2
    events.take_down(club.arbitrator, event)
    assert is_shown() == [False] * 2
