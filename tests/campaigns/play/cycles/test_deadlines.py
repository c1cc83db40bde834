from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from campaigns import tasks
from campaigns.play.cycles import services as cycles
from rules.engine.refusal import Refusal
from tests.club import Club

pytestmark = pytest.mark.django_db

# A Thursday evening, three days before the clocks go forward in London.
START = datetime(2027, 3, 25, 19, tzinfo=UTC)


@pytest.fixture(autouse=True)
def sweep_after(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: START)

    def sweep_after(**elapsed):
        monkeypatch.setattr(timezone, "now", lambda: START + timedelta(**elapsed))
        tasks.sweep()

    return sweep_after


def test_one_deadline_ends_a_cycle_and_the_next_applies_defaults(sweep_after):
    club = Club("Vipers", cycle_days=7, grace_days=2)

    sweep_after(days=6, hours=23)
    assert club.cycle.status == "open"

    sweep_after(days=7)
    sweep_after(days=8)
    club.run_jobs()
    assert (club.cycle.status, club.credits(club.gangs[0])) == ("ending", 700)

    sweep_after(days=9)
    club.run_jobs()
    assert (club.cycle.number, club.credits(club.gangs[0])) == (2, 745)
    assert club.cycle.deadline == START + timedelta(days=14)


def test_with_no_grace_period_the_arbitrator_closes_the_cycle(sweep_after):
    club = Club("Vipers", cycle_days=7)

    sweep_after(days=7)
    sweep_after(days=70)

    assert (club.cycle.status, club.cycle.turns.get().on_defaults) == ("ending", False)


def test_a_weekly_club_keeps_its_hour_when_the_clocks_change():
    club = Club(cycle_days=7, time_zone="Europe/London")

    assert club.cycle.deadline == datetime(2027, 4, 1, 18, tzinfo=UTC)


def test_a_deadline_can_move_but_not_into_the_past(sweep_after):
    club = Club("Vipers", cycle_days=7)

    with pytest.raises(Refusal, match="already passed"):
        cycles.set_deadline(club.arbitrator, club.cycle, START)
    cycles.set_deadline(club.arbitrator, club.cycle, START + timedelta(days=10))
    sweep_after(days=9)

    assert club.cycle.status == "open"


def test_a_campaign_with_no_gangs_lets_its_deadline_lapse(sweep_after):
    club = Club(cycle_days=7)

    sweep_after(days=7)

    assert (club.cycle.status, club.cycle.deadline) == ("open", None)


def test_a_fault_in_one_campaign_holds_up_no_other(sweep_after, monkeypatch, caplog):
    broken, sound = Club("Vipers", name="Broken", cycle_days=7), Club("Vipers", cycle_days=7)
    monkeypatch.setattr(
        cycles, "announce", lambda campaign, _, by: 1 / (campaign != broken.campaign)
    )

    sweep_after(days=7)

    assert (broken.cycle.status, sound.cycle.status) == ("open", "ending")
    assert "Cycle 1 in Broken was not met" in caplog.text
